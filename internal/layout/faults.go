// Package layout decides which of a page's suspects are faults: overflow, clipping and overlap that nobody meant.
package layout

import (
	"fmt"
	"math"
	"slices"

	"example.com/web-bridge/internal/wire"
)

const (
	// minExcess, in pixels, is more than rounding or a glyph's overhang.
	minExcess = 2
	// lineSlack is the part of a line's height that may be empty above or below its letters.
	lineSlack = 0.35
	// maxHidingFrame, in pixels, is the size of a box that hides its content on purpose: for screen readers, or while closed.
	maxHidingFrame = 2
)

// Fault is a suspect that is one. X and Y keep only the amounts that count.
type Fault struct{ wire.LayoutSuspect }

// Faults judges suspects.
func Faults(suspects []wire.LayoutSuspect) []Fault {
	var faults []Fault
	for _, suspect := range suspects {
		switch suspect.Kind {
		case wire.SuspectWide:
			if hides(suspect.OverflowX) {
				continue
			}
		case wire.SuspectOutside:
			suspect.X, suspect.Y = excess(suspect)
		case wire.SuspectOverlap:
			isMeant := suspect.Positioned && (suspect.Backed || suspect.Field)
			if isMeant || suspect.X <= minExcess || suspect.Y <= suspect.LineHeight*lineSlack {
				continue
			}
		default:
			continue
		}
		if suspect.X > 0 || suspect.Y > 0 {
			faults = append(faults, Fault{suspect})
		}
	}
	return faults
}

func hides(overflow string) bool   { return overflow == "hidden" || overflow == "clip" }
func scrolls(overflow string) bool { return overflow == "auto" || overflow == "scroll" }

// excess is how far an element reaches out of its frame where that is a fault.
func excess(s wire.LayoutSuspect) (x, y float64) {
	clips := hides(s.OverflowX) || hides(s.OverflowY)
	isHidden := clips && min(s.Frame.Width, s.Frame.Height) <= maxHidingFrame
	// Pictures are cropped, and badges and closed drawers placed outside, on purpose.
	if isHidden || s.Ellipsis || s.Positioned || (clips && (s.Slide || s.Field)) {
		return 0, 0
	}
	if s.X > minExcess && !scrolls(s.OverflowX) {
		x = s.X
	}
	if s.Y > max(minExcess, s.LineHeight*lineSlack) && !scrolls(s.OverflowY) {
		y = s.Y
	}
	return x, y
}

// New returns the faults that were not there before.
func New(before, after []Fault) []Fault {
	return slices.DeleteFunc(slices.Clone(after), func(fault Fault) bool {
		return slices.ContainsFunc(before, func(old Fault) bool {
			isSamePlace := old.Element == fault.Element && old.Other == fault.Other
			return old.Kind == fault.Kind && (isSamePlace || fault.Kind == wire.SuspectWide && old.X >= fault.X-minExcess)
		})
	})
}

// Text words a fault, given the names of its two elements.
func (f Fault) Text(element, other string) string {
	amount, overflow := fmt.Sprintf("%.0f px sideways", math.Ceil(f.X)), f.OverflowX
	if f.X == 0 {
		amount, overflow = fmt.Sprintf("%.0f px vertically", math.Ceil(f.Y)), f.OverflowY
	}
	if f.Element == f.Other {
		other = "its own box"
	}
	switch {
	case f.Kind == wire.SuspectWide:
		return fmt.Sprintf("overflow: the page scrolls %s, as far as %s", amount, element)
	case f.Kind == wire.SuspectOverlap:
		return fmt.Sprintf("overlap: %s and %s, by %.0f×%.0f px", element, other, f.X, f.Y)
	case hides(overflow):
		return fmt.Sprintf("clipping: %s is cut off %s by %s", element, amount, other)
	}
	return fmt.Sprintf("overflow: %s reaches %s out of %s", element, amount, other)
}

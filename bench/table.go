package main

import (
	"fmt"
	"io"
	"math"
	"strings"
)

type position struct {
	row       *row
	contender *contender
}

type cell struct {
	value float64
	err   error
}

type table map[position]cell

func (c cell) format(unit string) string {
	if c.err != nil {
		return fmt.Sprintf("error: %.300s", strings.Join(strings.Fields(c.err.Error()), " "))
	}
	return strings.TrimSpace(number(c.value) + " " + unit)
}

func number(value float64) string {
	if math.Abs(value) >= 100 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3g", value)
}

// target bounds web-bridge's figure, or its ratio to the best peer's. The zero value is no target.
type target struct {
	bound        float64
	ratio, floor bool
	set          bool
}

func ratio(bound float64) target   { return target{bound: bound, set: true, ratio: true} }
func atMost(bound float64) target  { return target{bound: bound, set: true} }
func atLeast(bound float64) target { return target{bound: bound, set: true, floor: true} }

// judge states the target and whether a figure meets it. A figure that is missing is NaN.
func (t target) judge(ours, best float64) string {
	if !t.set {
		return ""
	}
	text, met := "≤ "+number(t.bound), ours <= t.bound
	switch {
	case t.ratio:
		ours /= best
		text, met = text+"×", ours <= t.bound
	case t.floor:
		text, met = "≥ "+number(t.bound), ours >= t.bound
	}
	switch {
	case math.IsNaN(ours):
		return text
	case met:
		return text + ": met"
	}
	return text + ": **missed**"
}

// print writes the table, and under it the errors. It returns an error if there were any.
func (t table) print(w io.Writer, rows []*row, contenders []*contender) error {
	head := []string{"Work"}
	for _, c := range contenders {
		head = append(head, c.name)
	}
	head = append(head, "Best peer", "Ratio", "Target")
	fmt.Fprintf(w, "| %s |\n|%s\n", strings.Join(head, " | "), strings.Repeat(" --- |", len(head)))

	var failures []string
	for _, r := range rows {
		line := []string{r.name}
		ours, best, bestName, seenOurs := math.NaN(), math.NaN(), "", false
		for _, c := range contenders {
			result, ran := t[position{r, c}]
			switch {
			case !ran:
				line = append(line, "")
				continue
			case result.err != nil:
				line = append(line, "error")
				failures = append(failures, fmt.Sprintf("- %s, %s: %s", r.name, c.name, result.format("")))
				result.value = math.NaN()
			default:
				line = append(line, result.format(r.unit))
			}
			if c.ours && !seenOurs {
				ours, seenOurs = result.value, true
			} else if !c.ours && result.err == nil && (bestName == "" || result.value < best) {
				best, bestName = result.value, c.name
			}
		}
		times := ""
		if !math.IsNaN(ours / best) {
			times = fmt.Sprintf("%.2g×", ours/best)
		}
		fmt.Fprintf(w, "| %s |\n", strings.Join(append(line, bestName, times, r.target.judge(ours, best)), " | "))
	}
	if len(failures) > 0 {
		fmt.Fprintf(w, "\n%s\n", strings.Join(failures, "\n"))
		return fmt.Errorf("%d of the cells failed", len(failures))
	}
	return nil
}

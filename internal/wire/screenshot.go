package wire

// Limits of a picture.
const (
	MaxImageSide = 2_000
	// MaxImageBytes keeps a picture under 1 MB in base64 too.
	MaxImageBytes = 740_000
	// MaxDrawnSide is the most CSS pixels of a page that one picture spans.
	MaxDrawnSide = 16_000
)

// ScreenshotArgs chooses what to draw: by default the viewport.
type ScreenshotArgs struct {
	// HasDriver says that the browser of --cdp serves this call.
	HasDriver bool   `json:"hasDriver,omitempty"`
	Selector  string `json:"selector,omitempty"`
	FullPage  bool   `json:"fullPage,omitempty"`
	Labels    bool   `json:"labels,omitempty"`
}

// Screenshot is a picture of a part of the page. Its rectangles count from the page's corner.
type Screenshot struct {
	// Image is a PNG or a JPEG. It is missing if the page's policy forbids data: images.
	Image []byte `json:"image,omitempty" tstype:"string"`
	// Native says that the browser took it, so that it is exact.
	Native bool `json:"native,omitempty"`
	// Wanted is the part that was asked for, Drawn as much of it as is in the picture, and Page all that can be scrolled to.
	Wanted Rect `json:"wanted"`
	Drawn  Rect `json:"drawn"`
	Page   Rect `json:"page"`
	// Element is the one that was asked for. Alone says that it is drawn without the page, which does not show all of it.
	Element *Line `json:"element,omitempty"`
	Alone   bool  `json:"alone,omitempty"`
	// Labelled counts the refs that are drawn, and Unlabelled those that are left out for their number.
	Labelled   int       `json:"labelled,omitempty"`
	Unlabelled int       `json:"unlabelled,omitempty"`
	Undrawn    []Undrawn `json:"undrawn,omitempty"`
}

// UndrawnKind is a kind of content that a script cannot copy.
type UndrawnKind string

// The kinds.
const (
	UndrawnFrame       UndrawnKind = "frame"
	UndrawnImage       UndrawnKind = "image"
	UndrawnCanvas      UndrawnKind = "canvas"
	UndrawnBlankCanvas UndrawnKind = "blank-canvas"
	UndrawnVideo       UndrawnKind = "video"
	UndrawnShadow      UndrawnKind = "shadow"
	UndrawnFont        UndrawnKind = "font"
	UndrawnChosenFiles UndrawnKind = "chosen-files"
	UndrawnPlayer      UndrawnKind = "player"
	UndrawnScrolled    UndrawnKind = "scrolled"
	UndrawnStyle       UndrawnKind = "style"
	UndrawnFile        UndrawnKind = "file"
)

// Undrawn is something that the picture lacks.
type Undrawn struct {
	Kind UndrawnKind `json:"kind"`
	// Name is an address, or a tag with its id or class.
	Name string `json:"name"`
}

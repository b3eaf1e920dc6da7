package tools

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"example.com/web-bridge/internal/wire"
)

func TestOnlyWholePicturesWithinTheLimitsPass(t *testing.T) {
	encoded := func(width int) []byte {
		var out bytes.Buffer
		if err := png.Encode(&out, image.NewGray(image.Rect(0, 0, width, 10))); err != nil {
			t.Fatal(err)
		}
		return out.Bytes()
	}
	good := encoded(wire.MaxImageSide)
	if _, format, err := decodePicture(good); err != nil || format != "png" {
		t.Errorf("a good picture gave %q, %v", format, err)
	}
	for name, data := range map[string][]byte{
		"too wide":  encoded(wire.MaxImageSide + 1),
		"too heavy": append(encoded(1), make([]byte, wire.MaxImageBytes)...),
		"cut short": good[:len(good)-30],
		"markup":    []byte("<svg/>"),
	} {
		if _, _, err := decodePicture(data); err == nil {
			t.Errorf("%s passed", name)
		}
	}
}

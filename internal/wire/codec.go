package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"
)

// Decode reads a frame from a page.
func Decode(data []byte) (*PageFrame, error) {
	if !utf8.Valid(data) {
		return nil, errors.New("the frame is not valid UTF-8")
	}
	var frame PageFrame
	if err := json.Unmarshal(data, &frame); err != nil {
		var mismatch *json.UnmarshalTypeError
		if errors.As(err, &mismatch) && mismatch.Field != "" {
			return nil, fmt.Errorf("the frame's field %s cannot be a JSON %s", mismatch.Field, mismatch.Value)
		}
		return nil, fmt.Errorf("the frame is not a JSON object: %w", err)
	}
	if frame.Type == "" {
		return nil, errors.New("the frame has no type")
	}
	return &frame, nil
}

// Encode writes a frame for a page.
func Encode(frame HubFrame) []byte {
	data, err := json.Marshal(frame)
	if err != nil {
		panic(err) // Args is the only part that can be invalid, and it comes from json.Marshal.
	}
	return data
}

package action

import (
	"maps"
	"slices"
	"testing"

	"example.com/web-bridge/internal/wire"
)

func TestEveryStepKindHasARule(t *testing.T) {
	ruled, listed := slices.Sorted(maps.Keys(stepRules)), slices.Sorted(slices.Values(wire.StepKinds))
	if !slices.Equal(ruled, listed) {
		t.Errorf("the kinds are %v, and the rules are for %v", listed, ruled)
	}
}

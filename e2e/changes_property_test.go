package e2e

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/web-bridge/internal/rig"
)

var uniqueWord = regexp.MustCompile(`w\d+x`)

// wordsMarked are the unique words on the lines of a report that start with one of the marks.
func wordsMarked(report string, marks ...string) []string {
	var words []string
	for line := range strings.Lines(report) {
		if slices.ContainsFunc(marks, func(mark string) bool { return strings.HasPrefix(line, mark) }) {
			words = append(words, uniqueWord.FindAllString(line, -1)...)
		}
	}
	slices.Sort(words)
	return words
}

func wordsOnlyIn(snapshot, other string) []string {
	words := slices.DeleteFunc(uniqueWord.FindAllString(snapshot, -1), func(word string) bool { return strings.Contains(other, word) })
	slices.Sort(words)
	return words
}

func TestAReportIsTheDifferenceOfTwoSnapshots(t *testing.T) {
	script, err := os.ReadFile("testdata/random-effects.js")
	must(t, err)
	eachEngineAndHidden(t, func(t *testing.T, b *rig.Browser) {
		t.Parallel()
		p := open(t, b, "<body><script>"+string(script)+"</script>")
		for seed, fillerCount := range []int{0, 4800, 0, 2400} {
			p.Eval(fmt.Sprintf("buildPage(%d, %d)", seed+1, fillerCount))
			before := p.OK("snapshot", nil)
			for round := range 12 {
				report := p.OK("click", rig.Args{"selector": "#go"})
				after := p.OK("snapshot", nil)
				wantLacks(t, after, "…")
				appeared, gone := wordsOnlyIn(after, before), wordsOnlyIn(before, after)
				if !slices.Equal(wordsMarked(report, "+", "~", " "), appeared) || !slices.Equal(wordsMarked(report, "-"), gone) {
					t.Fatalf("seed %d, round %d: %v appeared and %v went, but the report is:\n%s", seed+1, round, appeared, gone, report)
				}
				before = after
			}
		}
	})
}

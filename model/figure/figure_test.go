package figure

import (
	"testing"
	"time"
)

func TestFigures(t *testing.T) {
	for _, c := range [][2]string{
		{Count(999), "999"}, {Count(1234567), "1,234,567"},
		{Plural(1, "pod"), "1 pod"}, {Plural(1000, "pod"), "1,000 pods"},
		{Duration(-5 * time.Millisecond), "5ms"}, {Duration(65 * time.Second), "1m05s"}, {Duration(49 * time.Hour), "2d01h"},
		{Bytes(999), "999 B"}, {Bytes(999_990), "1.0 MB"},
		{Join("a", "", "b"), "a · b"},
		{Bar(0, 9) + Bar(1, 1000) + Bar(9, 9), " ▁▇"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

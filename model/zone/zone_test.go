package zone

import (
	"testing"
	"time"
)

func TestParse(t *testing.T) {
	winter := time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"utc": "+00:00", "Asia/Tokyo": "+09:00", "+02:00": "+02:00", "-0330": "-03:30", "-5": "-05:00", "UTC+5:30": "+05:30",
		"": "refused", "Mars/Olympus": "refused", "+": "refused",
	} {
		got := "refused"
		if location, err := Parse(text); err == nil {
			got = winter.In(location).Format("-07:00")
		}
		if got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

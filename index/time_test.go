package index

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	_ "time/tzdata" // for machines that have no zone files

	"braid/model"
)

func klogOn(date, message string) string { return "I" + date + " 10:00:00.000000 1 a.go:1] " + message }

func TestYearsAndZones(t *testing.T) {
	oslo, err := time.LoadLocation("Europe/Oslo")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name   string
		bundle files
		opts   Options
		want   []string
	}{
		{"across New Year, in any order",
			files{"timestamp": "2024-01-01 06:00:00.1 +0000 UTC\n", "a.log": lines(klogOn("0101", "b"), klogOn("1231", "a"), klogOn("0102", "c"), klogOn("0110", "old"))},
			Options{}, []string{"old 2023-01-10 10:00:00", "a 2023-12-31 10:00:00", "b 2024-01-01 10:00:00", "c 2024-01-02 10:00:00"}},
		{"a leap day",
			files{"timestamp": "2026-03-01 06:00:00.1 +0000 UTC\n", "a.log": lines(klogOn("0229", "a"))},
			Options{}, []string{"a 2024-02-29 10:00:00"}},
		{"the flag wins",
			files{"timestamp": collected, "a.log": lines(klogOn("0514", "a"))},
			Options{Year: 2019}, []string{"a 2019-05-14 10:00:00"}},
		{"dates in messages that agree with the stamps",
			files{"a.log": lines(klogOn("1231", "a until 2031-07-01 or 2031-07-01, since 2021/12/31"), klogOn("0101", "b"))},
			Options{}, []string{"a 2021-12-31 10:00:00", "b 2022-01-01 10:00:00"}},
		{"the file before its bundle",
			files{"a.log": lines(klogOn("0514", "a 2020-05-14")), "b.log": lines(klogOn("0514", "b")), "c.log": lines("2022-05-14T11:00:00Z c 2022-05-14")},
			Options{}, []string{"a 2020-05-14 10:00:00", "b 2022-05-14 10:00:00", "c 2022-05-14 11:00:00"}},
		{"a neighbour of another day",
			files{"a.log": lines(klogOn("1230", "a")), "b.log": lines(`{"ts":1641081600,"msg":"b"}`)},
			Options{}, []string{"a 2021-12-30 10:00:00", "b 2022-01-02 00:00:00"}},
		{"the day on which the pod was made",
			files{
				"namespaces/s/pods/p/p.yaml":               "apiVersion: v1\nkind: Pod\nmetadata:\n  creationTimestamp: \"2021-05-14T09:00:00Z\"\n  name: p\n  namespace: s\n  uid: " + uidA + "\n",
				"namespaces/s/pods/p/c/c/logs/current.log": lines(klogOn("0514", "a")),
			},
			Options{}, []string{"a 2021-05-14 10:00:00"}},
		{"the last change among the objects, however old the pod",
			files{
				"pods.yaml": "apiVersion: v1\nkind: Pod\nmetadata: {name: p, namespace: s, creationTimestamp: \"2019-02-01T09:00:00Z\"}\n" +
					"status:\n  phase: Running\n  conditions:\n  - {type: Ready, status: \"False\", lastTransitionTime: \"2020-09-20T09:00:00Z\"}\n",
				"a.log": lines(klogOn("0830", "a")), "b.log": lines(klogOn("0514", "b")),
			},
			Options{}, []string{"a 2020-08-30 10:00:00", "Pod 2020-09-20 09:00:00", "b 2021-05-14 10:00:00"}},
		{"a journal's heading",
			files{"a.log": lines("-- Logs begin at Mon 2021-03-01 09:00:00 CET, end at Sat 2021-05-15 09:00:00 CEST. --", "May 14 12:00:00 n x[1]: a")},
			Options{}, []string{"-- 2021-05-14 10:00:00", "a 2021-05-14 10:00:00"}},
		{"the zone of a program in the journal",
			files{"a.log": lines("May 14 12:00:00 n x[1]: a", `May 14 12:00:01 n crio[1]: time="2021-05-14T10:00:01.5Z" level=info msg=b`)},
			Options{}, []string{"a 2021-05-14 10:00:00", "b 2021-05-14 10:00:01.5"}},
		{"the zone of the host's other journal",
			files{"a.log": lines("May 14 12:00:00 n x[1]: a"), "b.log": lines("Fri 2021-05-14 12:00:01 CEST n y[1]: b"), "c.log": lines("May 14 12:00:00 m x[1]: c")},
			Options{}, []string{"a 2021-05-14 10:00:00", "b 2021-05-14 10:00:01", "c 2021-05-14 12:00:00"}},
		{"the hour that comes twice",
			files{"a.log": lines("2024-10-27 02:59:00 a", "2024-10-27 02:01:00 b", "2024-10-27 02:59:30 c", "2024-10-27 03:01:00 d")},
			Options{Zone: oslo}, []string{"a 2024-10-27 00:59:00", "b 2024-10-27 01:01:00", "c 2024-10-27 01:59:30", "d 2024-10-27 02:01:00"}},
		{"a zone for stamps that have none",
			files{"timestamp": collected, "a.log": lines(klogOn("0514", "a"), "2024-05-14 10:30:00 INFO b", "2024-05-14T09:00:00Z INFO c")},
			Options{Zone: time.FixedZone("", 2*3600)}, []string{"a 2024-05-14 08:00:00", "b 2024-05-14 08:30:00", "c 2024-05-14 09:00:00"}},
	} {
		t.Run(c.name, func(t *testing.T) { expect(t, openPaths(t, c.opts, c.bundle.write(t)).All(), tagAndTime, c.want...) })
	}
}

func TestAZoneWithSeveralMeaningsIsAWarning(t *testing.T) {
	warnings := files{"a.log": lines("Tue 2024-05-14 18:00:00 CST n x[1]: a")}.open(t).Warnings()
	if len(warnings) != 1 || !strings.Contains(warnings[0], "CST") || !strings.Contains(warnings[0], "--assume-zone") {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestOnePathNeverDatesAnother(t *testing.T) {
	undated := filepath.Join(files{"a.log": lines(klogOn("1101", "a"))}.write(t), "a.log")
	modified := time.Date(2019, 3, 1, 0, 0, 0, 0, time.UTC)
	if err := os.Chtimes(undated, modified, modified); err != nil {
		t.Fatal(err)
	}
	ix := openPaths(t, Options{}, undated, files{"timestamp": collected, "b.log": lines("2023-11-01T10:00:00Z b")}.write(t))
	expect(t, ix.All(), tagAndTime, "a 2018-11-01 10:00:00", "b 2023-11-01 10:00:00")
	if warnings := ix.Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0], "guessed from the modification time") {
		t.Errorf("warnings: %q", warnings)
	}
}

func TestRecordsWithNoStampOrAWholeSecond(t *testing.T) {
	ix := files{
		"a.log": lines("top", "2024-05-14T10:00:01.500Z INFO fine", "2024-05-14T10:00:01Z INFO whole", "", "prose", "2024-05-14T10:00:00Z INFO early"),
		"b.log": lines("never"),
		"dmesg": lines("[    1.000000] first", "[    3.000000] rtc_cmos 00:00: setting system clock to 2024-05-14T09:00:03 UTC (1715677203)"),
	}.open(t)
	expect(t, ix.All(), func(r model.Record) string { return fmt.Sprint(tagAndTime(r), " ", r.TimeInferred) },
		"first 2024-05-14 09:00:01 false", "rtc_cmos 2024-05-14 09:00:03 false",
		"early 2024-05-14 10:00:00 false", "top 2024-05-14 10:00:01.5 true", "fine 2024-05-14 10:00:01.5 false",
		"whole 2024-05-14 10:00:01.5 false", "prose 2024-05-14 10:00:01.5 true", "never 0001-01-01 00:00:00 false")
}

func TestResolveTime(t *testing.T) {
	ix := files{"a.log": lines(
		"1970-01-01T00:00:09Z wild", "2023-12-31T22:00:00Z a", "2023-12-31T23:00:00Z b", "2024-01-01T01:00:00Z c", "2024-01-01T22:30:00Z d",
	)}.open(t)
	if first, _ := ix.All().UsualSpan(); first.Year() != 2023 {
		t.Errorf("the usual span starts at %v", first)
	}
	for text, want := range map[string]string{
		"23:15":                     "2023-12-31T23:15:00Z",
		"00:30:05.5":                "2024-01-01T00:30:05.5Z",
		"jan 1 03:00":               "2024-01-01T03:00:00Z",
		"Dec 31 03:00:01":           "2023-12-31T03:00:01Z",
		"2020-02-03 04:05":          "2020-02-03T04:05:00Z",
		"2020-02-03T04:05:06+01:00": "2020-02-03T03:05:06Z",
		"22:15":                     `22:15 could be on more than one day (2023-12-31, 2024-01-01): write "2023-12-31 22:15"`,
	} {
		resolved, err := ix.ResolveTime(text)
		got := resolved.Format(time.RFC3339Nano)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

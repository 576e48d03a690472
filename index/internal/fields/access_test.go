package fields

import (
	"fmt"
	"testing"

	"braid/model"
)

func TestAccessLogs(t *testing.T) {
	for line, want := range map[string]string{
		`192.0.2.1 - ann [06/May/2031:12:00:00 +0000] "GET /a?b=1 HTTP/1.1" 200 512`:                                               "[{client 192.0.2.1} {method GET} {path /a} {status 200} {bytes 512}]",
		`::1 - - [06/May/2031 12:00:00] "GET / HTTP/1.1" 304 -`:                                                                    "[{client ::1} {method GET} {path /} {status 304}]",
		`192.0.2.1 - - [06/May/2031:12:00:00 +0000] "PUT /a HTTP/2.0" 502 9 "-" "Agent 1.5 (x)" 411 0.031 [ns-svc-80] [] x`:        "[{client 192.0.2.1} {method PUT} {path /a} {status 502} {bytes 9} {duration 0.031s}]",
		`192.0.2.1 - - [06/May/2031:12:00:00 +0000] "GET /a HTTP/1.1" 200 9 "-" "-" 77 "web@file" "http://192.0.2.9:80" 12ms`:      "[{client 192.0.2.1} {method GET} {path /a} {status 200} {bytes 9} {duration 12ms}]",
		`"GET /a HTTP/1.1" 503 UF upstream_reset - "-" 0 91 1004 - "-" "curl/8"`:                                                   "[{method GET} {path /a} {status 503} {bytes 91} {duration 1004ms}]",
		`192.0.2.1:5124 [06/May/2031:12:00:00.655] public be/pod 10/0/30/69/109 200 2750 - - ---- 1/1/1/1/0 0/0 "GET /a HTTP/1.1"`: "[{client 192.0.2.1} {method GET} {path /a} {status 200} {bytes 2750} {duration 109ms}]",
		`server sent "an HTTP/1.1" response to an HTTP/2 client`:                                                                   "[]",
		`" HTTP/`: "[]",
	} {
		if got := fmt.Sprint(Derived(&model.Record{Text: line})); got != want {
			t.Errorf("%s\ngives %s", line, got)
		}
	}
}

func TestANamesLastWordGivesItsUnit(t *testing.T) {
	for name, want := range map[string]string{
		"wait_ms": "500ms", "latencyMs": "500ms", "elapsedMS": "500", "db.timeoutSeconds": "8m20s", "size-bytes": "500B", "bytes": "500B",
		"ns": "500", "items": "500", "numPods": "500",
	} {
		if n, _ := ScaleOf(name).Number("500"); n.String() != want {
			t.Errorf("%s=500 is %s", name, n)
		}
	}
}

func TestLeavesHaveEachNameOnce(t *testing.T) {
	var r model.Record
	for n := range 200 {
		r.Fields = append(r.Fields, model.Field{Key: fmt.Sprint("k", n%100), Value: fmt.Sprint(n)})
	}
	if list := new(Leaves).Of(&r); len(list) != 100 || list[99].Value != "99" {
		t.Errorf("got %v", list)
	}
}

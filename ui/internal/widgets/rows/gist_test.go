package rows

import (
	"testing"

	"braid/model"
)

func TestGist(t *testing.T) {
	const width = 30
	failed := func(err string) model.Record {
		return model.Record{Severity: model.Error, Text: "Sync failed", Fields: []model.Field{{Key: "err", Value: err}}}
	}
	for want, r := range map[string]model.Record{
		"Sync failed | connect: connection refused":          failed(`Put "https://api:6443/x": dial tcp 192.0.2.1:6443: connect: connection refused`),
		"Sync failed | no such user":                         failed(`failed to "Start" with CreateError: "rpc error: code = Unknown desc = no such user"`),
		"Sync failed | disk is full":                         failed("1 error occurred while syncing:\n\tdisk is full\n\tat line 3"),
		"Sync failed | back-off 10s restarting":              failed("back-off 10s restarting container=app pod=web-0"),
		"Sync failed | the probe ended with the status: 503": failed("the probe ended with the status: 503"),
		"cannot renew | EOF":                                 {Severity: model.Warning, Text: `cannot renew: Get "https://api.example.test:6443/lease": EOF`},
		"listening on: port 80 | ":                           {Severity: model.Info, Text: "listening on: port 80"},
	} {
		if g := gistOf(&r); g.what+" | "+rootOf(g.why, width) != want {
			t.Errorf("got %q, want %q", g.what+" | "+rootOf(g.why, width), want)
		}
	}
}

package fields

import (
	"testing"

	"braid/model"
)

func TestValueReachesIntoJSON(t *testing.T) {
	r := &model.Record{Fields: []model.Field{
		{Key: "user", Value: `{"name":"a\tb","groups":{"first":"x"}}`},
		{Key: "labels", Value: `{"app.example.com/tier":"web"}`},
		{Key: "http.request", Value: `{"method":"GET"}`},
		{Key: "log.level", Value: "info"},
	}}
	for key, want := range map[string]string{
		"user.name": "a\tb", "user.groups.first": "x", "labels.app.example.com/tier": "web",
		"http.request.method": "GET", "log.level": "info", "user.age": "", "username": "", "log": "",
	} {
		if got, ok := Value(r, key); got != want || ok != (want != "") {
			t.Errorf("%s is %q, %v", key, got, ok)
		}
	}
}

func TestReason(t *testing.T) {
	for want, given := range map[string][]model.Field{
		"refused":  {{Key: "message", Value: "later"}, {Key: "err", Value: "refused"}},
		"later":    {{Key: "error", Value: "<nil>"}, {Key: "message", Value: "later"}},
		"the text": {{Key: "errors", Value: "0"}},
	} {
		if got := Reason(&model.Record{Text: "the text", Fields: given}); got != want {
			t.Errorf("%v gives %q", given, got)
		}
	}
}

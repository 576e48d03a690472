package pattern

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"braid/model"
)

func TestAppendText(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"Starting workers", "Starting workers"},
		{"took 1.5s, then 20µs", "took <*>, then <*>"},
		{"dial tcp 10.1.2.3:443: i/o timeout", "dial tcp <*>: i/o timeout"},
		{"dial tcp [fd00::1]:443: refused", "dial tcp <*>: refused"},
		{`Get "https://api.example.com/v1/pods?watch=true&a=b": EOF`, `Get "<*>": EOF`},
		{"GET https://example.com/a?b=c&d=e failed", "GET <*> failed"},
		{`pod nginx_shop(0a1b2c3d-1111-4222-8333-444455556666) is gone`, `pod <*>(<*>) is gone`},
		{`sync_file(now) failed`, `sync_file(now) failed`},
		{`secret "db" not found`, `secret "<*>" not found`},
		{`failed to \"StartContainer\" for \"web\"`, `failed to "StartContainer" for "<*>"`},
		{`said "the disk is full"`, `said "the disk is full"`},
		{"can't find 'cart' in Bob's list", "can't find '<*>' in Bob's list"},
		{"Failed to watch *v1beta1.Widget: x509: bad", "Failed to watch *v1beta1.Widget: x509: bad"},
		{"calling StatsV2 on eth0", "calling StatsV2 on <*>"},
		{"back-off for pod cart-api and non-zero --node-ip", "back-off for pod <*> and non-zero --node-ip"},
		{"lost web-xkcpb and my-long-name", "lost <*> and <*>"},
		{"Started container web", "Started container <*>"},
		{"Error getting container status", "Error getting container status"},
		{"phase=Pending name=cart ready=true", "phase=Pending name=<*> ready=true"},
		{"unmounted volumes=[a b c], more=[]", "unmounted volumes=[<*>], more=[<*>]"},
		{"spec &Spec{A:{B:1},C:x} is wrong", "spec &Spec{…} is wrong"},
		{`reply {"error":"no such host"}`, `reply {"<*>":"no such host"}`},
		{`lost: ["a": gone], ["b": gone], ["c": gone]`, `lost: ["<*>": gone]`},
		{"at 2031-04-05 06:07:08 +0000 UTC", "at <*> UTC"},
		{"on Mon Jan 5 10:00:00 and in May", "on <*> and in May"},
		{"panic: oops\n\ngoroutine 1 [running]:\nmain.main()", "panic: oops"},
		{"  tabs\tand\r\nlines \x1b ", "tabs and lines"},
		{"naïve \xff", "naïve \uFFFD"},
	} {
		if got := string(AppendText(nil, c.text)); got != c.want {
			t.Errorf("%q\n got %q\nwant %q", c.text, got, c.want)
		}
	}
}

func fields(pairs ...string) (list []model.Field) {
	for i := 0; i < len(pairs); i += 2 {
		list = append(list, model.Field{Key: pairs[i], Value: pairs[i+1]})
	}
	return list
}

func TestAppendTakesTheFieldsThatTell(t *testing.T) {
	for _, c := range []struct {
		record model.Record
		want   string
	}{
		{model.Record{Text: "Sync failed", Fields: fields("pod", "shop/cart", "err", "disk 3 is full")}, "Sync failed err=disk <*> is full"},
		{model.Record{Fields: fields("action", "login", "took", "3ms")}, "action=login took=<*>"},
		{model.Record{Kind: model.KindEvent, Text: "Pulled: done", Fields: fields("reason", "Pulled")}, "Pulled: done"},
		{model.Record{Kind: model.KindAudit, Text: "get /api/v1/namespaces/shop/pods/cart/log?follow=1 404"}, "get pods/log 404"},
		{model.Record{Kind: model.KindAudit, Text: "list /apis/apps/v1/deployments 200"}, "list deployments 200"},
	} {
		if got := string(Append(nil, &c.record)); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestLongTemplatesKeepTheirCause(t *testing.T) {
	middle := strings.Repeat("é and then ", 500)
	got := string(Append(nil, &model.Record{Text: "failed: " + middle + "the disk is full"}))
	if !strings.HasPrefix(got, "failed: ") || !strings.HasSuffix(got, "the disk is full") || len(got) > 1000 || !utf8.ValidString(got) {
		t.Errorf("got %q", got)
	}
}

func TestIDIsFrozen(t *testing.T) {
	if got := ID([]byte("abc")); got != "ba7816bf8f01" {
		t.Errorf("got %s", got)
	}
}

func TestDictionaryNumbersTemplatesWithoutAllocating(t *testing.T) {
	d := NewDictionary()
	for i := range 50000 {
		r := model.Record{Text: fmt.Sprintf("request %d", i), Fields: fields("err", []string{"refused", "reset"}[i%2])}
		if got := d.Number(&r); got != uint32(i%2) {
			t.Fatalf("record %d is pattern %d of %q", i, got, d.Templates)
		}
	}
	r := &model.Record{Text: `volume "data" of pod shop/cart-0 took 3s`}
	buffer := Append(nil, r)
	if allocations := testing.AllocsPerRun(10, func() { buffer = Append(buffer[:0], r) }); allocations > 0 {
		t.Errorf("%v allocations for a record", allocations)
	}
}

func FuzzAppend(f *testing.F) {
	for _, seed := range []string{`a "b" {c} d=[e], f/g?h`, "get /api/v1/x 200", `\`, "Mon, Jan", strings.Repeat(`x{=["`, 300), "1µs,1µs,"} {
		f.Add(seed, "err", seed)
	}
	f.Fuzz(func(t *testing.T, text, key, value string) {
		for _, component := range []string{"app", "audit"} {
			r := &model.Record{Component: component, Text: text, Fields: fields(key, value)}
			got := string(Append(nil, r))
			if !utf8.ValidString(got) || strings.ContainsAny(got, "\n\r\x1b") || len(got) > 1000 {
				t.Errorf("template %q", got)
			}
			if again := string(Append([]byte("pod "), r)); again != "pod "+got {
				t.Errorf("%q alone, but %q after other text", got, again)
			}
		}
	})
}

func BenchmarkAppend(b *testing.B) {
	r := &model.Record{Text: `MountVolume.SetUp succeeded for volume "settings" (UniqueName: "kubernetes.io/configmap/0c1d2e3f-1111-4222-8333-444455556666-settings") pod "cart-7d9f8b6c54-x2x9z" (UID: "0c1d2e3f-1111-4222-8333-444455556666") `}
	b.SetBytes(int64(len(r.Text)))
	var buffer []byte
	for b.Loop() {
		buffer = Append(buffer[:0], r)
	}
}

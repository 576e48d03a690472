package pattern

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"braid/index/internal/shape"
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
		{"at 2031-04-05 06:07:08 +0000 UTC", "at <*>"},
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

// Each group is one message, so it has one template. No two groups have the same.
func TestWhatVariesAndWhatDoesNot(t *testing.T) {
	seen := map[string]string{}
	for _, group := range [][]string{
		{"Invalid user alice from 192.0.2.1", "Invalid user bob from 192.0.2.2", "Invalid user  from 192.0.2.3", "Invalid user j.doe from 192.0.2.4"},
		{"Failed password for root from 192.0.2.1", "Failed password for alice from 192.0.2.1"},
		{"User Alice logged in", "User bob logged in"},
		{"User Alice logged out"},
		{"no route to host alpha: timeout", "no route to host beta: timeout"},
		{"no route to host alpha: refused"},
		{"the call to host alpha took too long", "the call to host beta took too long"},
		{"user not found"}, {"user was found"}, {"user authentication failed"}, {"user authorization failed"}, {"user login failed"}, {"user lookup failed"},
		{"host down"}, {"host unreachable"}, {"cannot add user: forbidden"}, {"cannot add user: timeout"},
		{"container runtime is down"}, {"container network is down"},
		{"lookup db.example.com failed", "lookup cache.shop.svc failed"},
		{"caught java.net.ConnectException"}, {"caught java.net.BindException"}, {"spec.template.spec is bad"}, {"spec.selector is bad"},
		{"closed user=alice code=3", "closed user= code=", "closed user=Bob code=4"},
		{"owner [v1/Pod, namespace: shop, name: cart]", "owner [v1/Pod, namespace: , name: db]"},
		{"peers [] lost", "peers [10.0.0.1] lost"},
		{"expires on Tuesday, 14 May 2024", "expires on Friday, 3 January 2025"},
		{"due March 3rd at 5 PM", "due September 21st at 9 AM"},
		{"since Tue, 14 May 2024 10:00:00 CEST", "since Wed, 15 Jan 2025 10:00:00 CET"},
		{"wrote 12 MB in 3 seconds", "wrote 1.5 GiB in 1 minute", "wrote 900 bytes in 20ms"},
		{"[main] pool is exhausted", "[Finalizer] pool is exhausted", "[http-nio-8080-exec-7] pool is exhausted", "[kafka-thread | producer-1] pool is exhausted"},
		{"7 --- [   main] Started", "7 --- [nio-8080-exec-1] Started"},
		{"[FAILED] mount"}, {"[OK] mount"}, {"[error] mount"}, {"[disk is full] giving up"}, {"[no such file] giving up"},
	} {
		template := string(AppendText(nil, group[0]))
		for _, text := range group[1:] {
			if got := string(AppendText(nil, text)); got != template {
				t.Errorf("%q is %q, but %q is %q", group[0], template, text, got)
			}
		}
		if other, found := seen[template]; found {
			t.Errorf("%q and %q are both %q", other, group[0], template)
		}
		seen[template] = group[0]
	}
}

// FuzzShape changes one digit of a message. If its shape stays, so must its template.
func FuzzShape(f *testing.F) {
	f.Add("user alice9 took 12 ms on v1beta1.Pod, ipv6 at 14 May 0c1d2e3f-1111-4222-8333-444455556666", uint(17), byte(3))
	f.Fuzz(func(t *testing.T, text string, at uint, digit byte) {
		changed := []byte(text)
		if at >= uint(len(text)) || text[at] < '0' || text[at] > '9' {
			return
		}
		changed[at] = '0' + digit%10
		if a, b := AppendText(nil, text), AppendText(nil, string(changed)); bytes.Equal(shape.Blank(nil, []byte(text)), shape.Blank(nil, changed)) && string(a) != string(b) {
			t.Errorf("%q and %q have one shape", a, b)
		}
	})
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
	d := new(Templates).NewDictionary()
	for i := range 50000 {
		r := model.Record{Text: fmt.Sprintf("request %d", i), Fields: fields("err", []string{"refused", "reset"}[i%2])}
		if got := d.NumberOf(&r); got != uint32(i%2) {
			t.Fatalf("record %d is pattern %d of %q", i, got, d.templates.List)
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

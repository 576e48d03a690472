package objects

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

const eventList = `---
apiVersion: v1
items:
- apiVersion: v1
  count: 3
  eventTime: null
  firstTimestamp: "2024-05-14T10:00:00Z"
  involvedObject:
    fieldPath: spec.containers{app}
    kind: Pod
    name: cart-0
    namespace: shop
    uid: pod-uid
  kind: Event
  lastTimestamp: "2024-05-14T10:00:07Z"
  message: 'Probe failed: it''s
    refused

    again'
  metadata:
    creationTimestamp: "2024-05-14T09:00:00Z"
    managedFields:
    - fieldsV1:
        f:message: {}
    uid: event-uid
  reason: Unhealthy
  source:
    component: kubelet
    host: n1
  type: Warning
# a comment
- apiVersion: events.k8s.io/v1
  eventTime: "2024-05-14T10:00:08.250000Z"
  kind: Event
  note: |+
    - two
    # lines

  reason: Pulled
  regarding: {kind: Node, name: n2}
  reportingController: kubelet
  reportingInstance: n2
  series:
    count: 9
- kind: Pod
  metadata:
    name: not-an-event
- lastTimestamp: null
  metadata:
    creationTimestamp: 2024-05-14 11:00:09+01:00
  reason: Scheduled
  reportingComponent: default-scheduler
  reportingInstance: default-scheduler-n3
  source: {}
kind: List
`

func at(clock string) time.Time {
	t, _ := time.Parse(time.RFC3339, "2024-05-14T"+clock+"Z")
	return t
}

// events scans text, checks where each event is said to be, and gives them without their positions.
func events(t testing.TB, text string) (all []Event, fault error) {
	t.Helper()
	end := 0
	for event, err := range ScanEvents([]byte(text)) {
		if fault = err; err != nil {
			continue
		}
		if event.Offset < end || event.Length <= 0 || event.Line != strings.Count(text[:event.Offset], "\n") {
			t.Fatalf("after byte %d comes %+v", end, event)
		}
		end = event.Offset + event.Length
		again, ok := DecodeEvent([]byte(text[event.Offset:end]))
		raw := text[event.Offset:end]
		event.Offset, event.Length, event.Line = 0, 0, 0
		again.Offset, again.Length, again.Line = 0, 0, 0
		if !ok || again != event {
			t.Fatalf("%q alone is %+v, %t; in its list it is %+v", raw, again, ok, event)
		}
		all = append(all, event)
	}
	return all, fault
}

func TestScanEvents(t *testing.T) {
	want := []Event{
		{
			Time: at("10:00:07"), First: at("10:00:00"), Type: "Warning", Reason: "Unhealthy", Message: "Probe failed: it's refused\nagain", Count: 3,
			Kind: "Pod", Namespace: "shop", Name: "cart-0", UID: "pod-uid", FieldPath: "spec.containers{app}", Host: "n1", Reporter: "kubelet",
		},
		{Time: at("10:00:08.25"), Reason: "Pulled", Message: "- two\n# lines", Count: 9, Kind: "Node", Name: "n2", Host: "n2", Reporter: "kubelet"},
		{Time: at("10:00:09"), Reason: "Scheduled", Reporter: "default-scheduler"},
	}
	head, rest, _ := strings.Cut(eventList, "items:\n")
	items := strings.TrimSuffix(rest, "kind: List\n")
	indented := "  " + strings.ReplaceAll(strings.TrimSuffix(items, "\n"), "\n", "\n  ")
	for name, text := range map[string]string{
		"as oc writes it": eventList,
		"from Windows":    "\ufeff" + strings.ReplaceAll(eventList, "\n", "\r\n"),
		"indented items":  head + "items:\n" + indented + "\nkind: List",
		"a bare sequence": items,
	} {
		if got, err := events(t, text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %v\n got %+v\nwant %+v", name, err, got, want)
		}
	}
}

func TestScanEventsInEveryShape(t *testing.T) {
	const a, b = `{"reason": "A", "message": "x \"}\\ \u00e9", "count": 2}`, "{\n \"kind\": \"Event\",\n \"reason\": \"B\",\n \"count\": null\n}"
	const both = `A:x "}\ é B:`
	for _, c := range []struct{ text, want, fault string }{
		{`{"kind":"EventList","items":[` + a + ",\n" + b + "]}\n", both, ""},
		{"[" + a + "," + b + "]", both, ""},
		{a + "\n" + b, both, ""},
		{"kind: Event\nreason: A\n---\nkind: Event\nreason: B\n", "A: B:", ""},
		{"items:\n- {reason: A}\n-\n  \"reason\": B\n- reason: &r C\n  message: *r\n", "A: B: C:C", ""},
		{"{kind: Event, reason: A}", "A:", ""},
		{"items: []\nkind: EventList\n", "", ""},
		{`{"items":null}`, "", ""},
		{`{"items":[` + a + "," + b + ",\n" + `{"reason":"C","mess`, both, "line 6 is cut off"},
		{`{"items":[` + a + "," + b, both, "line 1 is cut off"},
		{"items:\n- reason: A\n- reason: 'B\n- reason: C\n", "A: C:", "line 3 is cut off or malformed"},
	} {
		all, err := events(t, c.text)
		var got []string
		for _, event := range all {
			got = append(got, event.Reason+":"+event.Message)
		}
		if strings.Join(got, " ") != c.want || (err == nil) != (c.fault == "") || !strings.Contains(fmt.Sprint(err), c.fault) {
			t.Errorf("%q gives %q, %v; want %q, %q", c.text, got, err, c.want, c.fault)
		}
	}
}

func FuzzObjects(f *testing.F) {
	for _, seed := range []string{eventList, podYAML, `{"items":[{"reason":"A","message":"\n"},{"metadata":{"name":"a"}}]}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		data, end := []byte(text), 0
		for event, err := range ScanEvents(data) {
			if err == nil {
				if event.Offset < end || event.Length <= 0 {
					t.Fatalf("after byte %d comes %+v", end, event)
				}
				end = event.Offset + event.Length
				DecodeEvent(data[event.Offset:end])
			}
		}
		var found Found
		found.Read(Text{Data: data, Path: "pods/a.json"})
		for _, item := range found.Items {
			AppendJSON(nil, item.Value().Tree())
			item.StatusValue().Map()
		}
		ScanInspections(data)
		KindOf(data)
		StartsList(data)
		OnlyDocuments(data)
		DeeperThan(data, 5)
	})
}

func BenchmarkScanEvents(b *testing.B) {
	first, _, _ := strings.Cut(eventList[strings.Index(eventList, "- "):], "#")
	data := []byte("items:\n" + strings.Repeat(first, 1000))
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		for range ScanEvents(data) {
		}
	}
}

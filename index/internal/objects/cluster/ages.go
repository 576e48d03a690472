package cluster

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"braid/index/internal/mmap"
	"braid/index/internal/objects"
	"braid/index/internal/objects/catalog"
)

// dateByAges turns the ages in kubectl's text into times, and leaves each of its events once.
func (c *Cluster) dateByAges(files []File, collected time.Time) {
	printedAt := map[int]time.Time{}
	for _, f := range files {
		printedAt[f.Number] = f.Printed
	}
	ago := func(o *catalog.Object, age time.Duration) time.Time {
		if at := cmp.Or(printedAt[o.File], collected); !at.IsZero() {
			return at.Add(-age)
		}
		return time.Time{}
	}
	for _, o := range c.All() {
		if o.Row != nil && o.Row.HasAge && o.Created.IsZero() {
			o.Created = ago(o, o.Row.Age)
		}
		if o.Partial && o.Printed.Terminating > 0 {
			o.Deleted = ago(o, o.Printed.Terminating)
		}
	}
	c.dropRepeatedEvents(files)
	for _, o := range c.Loose {
		if !hasAge(o) || ago(o, 0).IsZero() {
			continue
		}
		o.Text = withMember(o.Text, "lastTimestamp", ago(o, o.Printed.Age).Format(time.RFC3339))
		if o.Printed.FirstAge > 0 {
			o.Text = withMember(o.Text, "firstTimestamp", ago(o, o.Printed.FirstAge).Format(time.RFC3339))
		}
	}
}

// withMember adds a member at the end of a JSON object that has some.
func withMember(object []byte, key, value string) []byte {
	text := slices.Concat(bytes.TrimSuffix(bytes.TrimSpace(object), []byte("}")), []byte(`,"`+key+`":`))
	return append(objects.AppendString(text, value), '}')
}

// saying is what an event says, by which a printed one is known again: its age differs from one printing to the next.
type saying struct{ kind, name, reason, message string }

func sayingOf(e *objects.Event) saying { return saying{e.Kind, e.Name, e.Reason, e.Message} }

// telling is one appearance of a saying. Its object is nil for an event that the bundle has whole.
type telling struct {
	namespace string
	object    *catalog.Object
}

// dropRepeatedEvents drops a printed event that the bundle also has whole, or in a fuller printing.
func (c *Cluster) dropRepeatedEvents(files []File) {
	if !slices.ContainsFunc(c.Loose, func(o *catalog.Object) bool { return o.Partial }) {
		return
	}
	told := wholeEvents(files)
	rank := func(o *catalog.Object) (n int) {
		for _, lesser := range [...]bool{o.Partial, o.Namespace == "", o.Row != nil} {
			if n *= 2; lesser {
				n++
			}
		}
		return n
	}
	repeated := map[*catalog.Object]bool{}
	namespaces := c.namespacesByName()
	for _, o := range slices.SortedStableFunc(slices.Values(c.Loose), func(a, b *catalog.Object) int { return cmp.Compare(rank(a), rank(b)) }) {
		e, _ := objects.DecodeEvent(objects.Copy(o.Text))
		key := sayingOf(&e)
		repeated[o] = o.Partial && slices.ContainsFunc(told[key], func(t telling) bool {
			return (t.namespace == e.Namespace || e.Namespace == "" || t.namespace == "") && isRetelling(t.object, o)
		})
		if !repeated[o] {
			told[key] = append(told[key], telling{e.Namespace, o})
		}
		if namespace := namespaces[[2]string{e.Kind, e.Name}]; o.Partial && e.Namespace == "" && namespace != "" {
			o.Namespace, o.Text = namespace, withMember(o.Text, "namespace", namespace)
		}
	}
	c.Loose = slices.DeleteFunc(c.Loose, func(o *catalog.Object) bool { return repeated[o] })
}

// isRetelling is false for two rows of one table with different ages, which are two events.
func isRetelling(first, again *catalog.Object) bool {
	const neighbourhood = 200 // lines
	return first == nil || !first.Partial || first.File != again.File || first.Printed.Row != again.Printed.Row ||
		first.Printed.Age == again.Printed.Age || again.Line-first.Line > neighbourhood
}

func wholeEvents(files []File) map[saying][]telling {
	told := map[saying][]telling{}
	for _, f := range files {
		for _, text := range f.Events {
			mmap.Guard(func() { // the timeline reports a fault
				for e := range objects.ScanEvents(text.Data) {
					told[sayingOf(&e)] = append(told[sayingOf(&e)], telling{namespace: e.Namespace})
				}
			})
		}
	}
	return told
}

// namespacesByName gives the namespace of each kind and name that only one object has.
func (c *Cluster) namespacesByName() map[[2]string]string {
	namespaces := map[[2]string]string{}
	for _, o := range c.All() {
		key := [2]string{o.Kind, o.Name}
		if _, taken := namespaces[key]; taken {
			namespaces[key] = ""
		} else {
			namespaces[key] = o.Namespace
		}
	}
	return namespaces
}

package catalog

import (
	"cmp"
	"slices"

	"braid/index/internal/mmap"
	"braid/index/internal/objects"
)

// subject is the object that an event is about.
type subject struct{ kind, namespace, name string }

// readEvents catalogues the lists of events, and adds those that stood among other objects.
// A fault in a list was reported when its events went onto the timeline.
func readEvents(files []File, others []*Object) []*Object {
	found := slices.Clone(others)
	for _, file := range files {
		lists := File{Number: file.Number, Path: file.Path}
		for _, text := range file.Events {
			mmap.Guard(func() { lists.Read(text) })
		}
		found = append(found, slices.DeleteFunc(lists.entries(), func(o *Object) bool { return o.Kind != "Event" || o.Converted })...)
	}
	var named, nameless []*Object
	for _, o := range found {
		if o.Name == "" {
			nameless = append(nameless, o)
		} else {
			named = append(named, o)
		}
	}
	found = append(distinct(named), nameless...)
	slices.SortStableFunc(found, compareNames)
	return found
}

func indexWarnings(files []File, others []*Object) map[subject][]objects.Event {
	about := map[subject][]objects.Event{}
	add := func(text []byte) {
		for e, err := range objects.ScanEvents(text) {
			if key := (subject{e.Kind, scope(e.Kind, e.Namespace), e.Name}); err == nil && e.Type == "Warning" {
				about[key] = append(about[key], e)
			}
		}
	}
	for _, file := range files {
		for _, text := range file.Events {
			mmap.Guard(func() { add(text.Data) })
		}
	}
	for _, o := range others {
		add(objects.Copy(o.Text))
	}
	return about
}

// LastWarning is the latest Warning event about an object. The first call reads all events.
func (c *Catalog) LastWarning(o *Object) (last objects.Event, found bool) {
	for _, e := range c.about()[subject{o.Kind, o.Namespace, o.Name}] {
		isNamesake := e.UID != "" && o.UID != "" && e.UID != o.UID && e.UID != o.Alias && o.Kind != "Node"
		if !isNamesake && (!found || cmp.Or(e.Time.Compare(last.Time), cmp.Compare(len(e.Message), len(last.Message))) > 0) {
			last, found = e, true
		}
	}
	return last, found
}

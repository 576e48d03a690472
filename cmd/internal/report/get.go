package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"braid/index"
	"braid/index/analyze"
	"braid/model/termtext"
)

// GetForms are the values of get's -o.
var GetForms = []string{"wide", "yaml", "json", "name"}

// GetOptions are the choices of Get.
type GetOptions struct {
	Filter      analyze.ObjectFilter
	Form        string // one of GetForms, or ""
	ShowSecrets bool
}

// namesOne reports whether the filter asks for one object by its name.
func (o GetOptions) namesOne() bool {
	return o.Filter.Name != "" && !strings.Contains(o.Filter.Name, "*")
}

// Get lists objects. It fails where one that is asked for by name is not there.
func Get(ctx context.Context, ix *index.Index, opts GetOptions) (Result, error) {
	filter := opts.Filter
	if filter.Kinds == "all" && filter.Unhealthy {
		filter.Kinds = ""
	}
	tables, err := analyze.ListObjects(ctx, ix, filter)
	if err != nil {
		return nil, err
	}
	g := &get{Objects: []object{}, tables: tables, opts: opts}
	for _, t := range tables {
		for _, o := range t.Objects {
			g.Objects, g.found = append(g.Objects, object{o.Kind, o.Namespace, o.Name, o.Status, o.Healthy, o.Source, o.Line}), append(g.found, o)
		}
	}
	if len(g.found) == 0 && opts.namesOne() && !filter.Unhealthy {
		return nil, fmt.Errorf("%s/%s is not in the bundle%s", filter.Kinds, filter.Name, g.whyNone(ctx, ix))
	}
	if opts.Form == "json" {
		return &printedObjects{get: g}, nil
	}
	return g, nil
}

type get struct {
	envelope
	Objects []object `json:"objects"`

	tables []analyze.ObjectTable
	found  []analyze.Object
	opts   GetOptions
}

type object struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Status    string `json:"status"`
	Healthy   *bool  `json:"healthy"`
	Source    string `json:"source"`
	Line      int    `json:"line"`
}

// uncollected says which of the kinds the bundle knows nothing of, so that an empty list is not taken for an answer.
func (g *get) uncollected() (notes []string) {
	for _, t := range g.tables {
		if !t.Collected {
			notes = append(notes, "objects of the kind "+t.Kind+" were not collected")
		}
	}
	return notes
}

func (g *get) stamp(warnings []string) { g.envelope.stamp(slices.Concat(warnings, g.uncollected())) }

// whyNone says where a named object may be instead.
func (g *get) whyNone(ctx context.Context, ix *index.Index) string {
	const named = 3
	if notes := g.uncollected(); len(notes) > 0 {
		return ": " + notes[0]
	}
	tables, _ := analyze.ListObjects(ctx, ix, analyze.ObjectFilter{Kinds: g.opts.Filter.Kinds, Name: "*" + g.opts.Filter.Name + "*"}) // the kinds were read before
	var alike []string
	for _, t := range tables {
		for _, o := range t.Objects {
			alike = append(alike, strings.TrimPrefix(o.Namespace+"/"+o.Name, "/"))
		}
	}
	if len(alike) == 0 {
		return ""
	}
	return "; the nearest are " + strings.Join(alike[:min(len(alike), named)], ", ")
}

// isSingle reports whether an object is printed alone, and not in a List.
func (g *get) isSingle() bool { return g.opts.namesOne() && len(g.found) == 1 }

func (g *get) print(p *page) {
	switch g.opts.Form {
	case "yaml":
		g.printYAML(p)
	case "name":
		for _, o := range g.found {
			p.line(normal, strings.ToLower(o.Kind)+"/"+o.Name)
		}
	default:
		g.printTables(p)
	}
}

func (g *get) printYAML(p *page) {
	first, further := "- ", "  "
	switch {
	case g.isSingle():
		first, further = "", ""
	case len(g.found) == 0:
		p.lines("apiVersion: v1\nkind: List\nitems: []\n", "", "")
	default:
		p.lines("apiVersion: v1\nkind: List\nitems:\n", "", "")
	}
	for _, o := range g.found {
		p.lines(o.YAML(g.opts.ShowSecrets), first, further)
	}
}

// lines prints text whole, with a prefix for its first line and one for the others.
func (p *page) lines(text, prefix, further string) {
	for line := range strings.Lines(p.redactor.Text(text)) {
		p.cleanLine(normal, prefix+termtext.Clean(strings.TrimSuffix(line, "\n")))
		prefix = further
	}
}

func (g *get) printTables(p *page) {
	tables := slices.DeleteFunc(slices.Clone(g.tables), func(t analyze.ObjectTable) bool { return len(t.Objects) == 0 })
	for i, t := range tables {
		if i > 0 {
			p.line(normal, "")
		}
		g.printTable(p, t, len(g.tables) > 1 || g.opts.Filter.Kinds == "all")
	}
	notes := g.uncollected()
	if len(tables) == 0 && len(notes) < max(len(g.tables), 1) {
		p.paragraph(faint, "", "No objects match, among those that were collected.")
	}
	for _, note := range notes {
		p.paragraph(faint, "", strings.ToUpper(note[:1])+note[1:]+".")
	}
}

// printTable never shortens a name, which the next command needs. Only a last column of prose gives way to the screen.
func (g *get) printTable(p *page, t analyze.ObjectTable, withKind bool) {
	shown := t.Narrow
	if g.opts.Form == "wide" {
		shown = len(t.Columns)
	}
	withNamespace := t.Namespaced && (g.opts.Filter.Namespace == "" || strings.Contains(g.opts.Filter.Namespace, "*"))
	var columns []column
	if withNamespace {
		columns = append(columns, column{title: "NAMESPACE"})
	}
	for _, title := range t.Columns[:shown] {
		columns = append(columns, column{title: title})
	}
	rows := make([][]string, len(t.Objects))
	for i, o := range t.Objects {
		if rows[i] = t.Cells(i)[:shown]; withKind && t.Columns[0] == "NAME" {
			rows[i][0] = strings.ToLower(t.Kind) + "/" + o.Name
		}
		if withNamespace {
			rows[i] = slices.Insert(rows[i], 0, o.Namespace)
		}
	}
	if last := &columns[len(columns)-1]; last.title == "MESSAGE" && g.opts.Form != "wide" {
		last.shorten = termtext.Truncate
	}
	p.table(columns, rows)
}

// printedObjects is get -o json, which is JSON without braid's keys.
type printedObjects struct{ *get }

func (o *printedObjects) MarshalJSON() ([]byte, error) {
	items := make([][]byte, len(o.found))
	for i, found := range o.found {
		items[i] = found.JSON(o.opts.ShowSecrets)
	}
	if o.isSingle() {
		return items[0], nil
	}
	text := []byte(`{"apiVersion":"v1","kind":"List","items":[`)
	for i, item := range items {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, item...)
	}
	return append(text, "]}"...), nil
}

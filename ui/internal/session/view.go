package session

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/index/analyze"
	"braid/model"
	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/paint"
)

// Bundle is what screens need to know of one snapshot, whatever the filter.
type Bundle struct {
	Index       *index.Index
	Nodes       []index.Group     // with one named "" if some records have no node
	Roles       map[string]string // by node; nil where no two nodes share one
	NodeWidth   int               // of the longest short name
	First, Last time.Time         // without a few wild stamps
	// MainProgram wrote nearly every record, so its name says little. It is "" where none did.
	MainProgram string
	StateKinds  map[string]bool // the kinds of object that have state records

	AllErrors, allWarnings *index.Selection
	wholeFindings          *wholeFindings
	nodeStyles             map[string]paint.Style
}

func newBundle(ctx context.Context, ix *index.Index) (b *Bundle, err error) {
	all := ix.All()
	b = &Bundle{Index: ix, Nodes: all.Groups(index.ByNode), nodeStyles: map[string]paint.Style{"": paint.Plain}}
	b.First, b.Last = all.UsualSpan()
	b.wholeFindings = &wholeFindings{done: make(chan struct{})}
	b.Roles = analyze.Roles(ix)
	if len(slices.Compact(slices.Sorted(maps.Values(b.Roles)))) == len(b.Roles) {
		b.Roles = nil
	}
	for i, node := range ix.Nodes() {
		b.nodeStyles[node] = paint.Node(i)
		b.NodeWidth = max(b.NodeWidth, termtext.Width(termtext.Clean(ix.ShortNode(node))))
	}
	for _, program := range all.Groups(index.ByComponent) {
		if program.Records > ix.Len()/10*9 {
			b.MainProgram = program.Name
		}
	}
	if !ix.Provisional() {
		b.StateKinds = stateKinds(all)
	}
	if b.AllErrors, err = ix.Select(ctx, model.Term(model.KeyMinSeverity, model.Error.String())); err != nil {
		return nil, err
	}
	b.allWarnings, err = ix.Select(ctx, model.Term(model.KeySeverity, model.Warning.String()))
	return b, err
}

func stateKinds(all *index.Selection) map[string]bool {
	kinds := map[string]bool{}
	for _, writer := range all.Groups(index.BySubsystem) {
		if kind, isState := strings.CutPrefix(writer.Name, "state/"); isState {
			kinds[kind] = true
		}
	}
	return kinds
}

// NodeName is how screens name a node.
func (b *Bundle) NodeName(node string) string {
	if node == "" {
		return "(no node)"
	}
	return b.Index.ShortNode(node)
}

// NodeStyle is the colour that a node has on every screen.
func (b *Bundle) NodeStyle(node string) paint.Style { return b.nodeStyles[node] }

// View is what a query selects from a snapshot.
type View struct {
	*Bundle
	Query                  model.Query
	Rows, Errors, Warnings *index.Selection
	// Coverage is when the logs that the query names were collected. It is nil where it names none.
	Coverage *analyze.Coverage
	// Looser says, when no record is selected, what dropping each term would give.
	Looser []Loosening
}

// Loosening is the number of records that a query would select without one of its terms.
type Loosening struct {
	Term    model.Query
	Records int
}

// maxLoosenings bounds the further queries that an empty result costs.
const maxLoosenings = 8

func (b *Bundle) view(ctx context.Context, q model.Query) (*View, error) {
	rows, err := b.Index.Select(ctx, q)
	if err != nil {
		return nil, err
	}
	v := &View{Bundle: b, Query: q, Rows: rows, Errors: rows.And(b.AllErrors), Warnings: rows.And(b.allWarnings)}
	if !b.Index.Provisional() {
		v.Coverage, err = analyze.CoverageOf(ctx, b.Index, q)
		if err != nil {
			return nil, err
		}
	}
	terms := q.Terms()
	for i := 0; rows.Len() == 0 && i < min(len(terms), maxLoosenings); i++ {
		looser, err := b.Index.Select(ctx, model.And(slices.Concat(terms[:i], terms[i+1:])...))
		if err != nil {
			return nil, err
		}
		v.Looser = append(v.Looser, Loosening{terms[i], looser.Len()})
	}
	return v, nil
}

// ExplainEmpty draws why nothing is selected, and which filter to loosen.
func (v *View) ExplainEmpty(width int) []string {
	if v.Index.Provisional() {
		return []string{"", paint.Say(width, paint.Bold, "No record that has been read so far matches the filter.")}
	}
	lines := []string{"", paint.Say(width, paint.Bold, "No record matches the filter."), ""}
	for _, warning := range v.Rows.Warnings() {
		lines = append(lines, paint.Paragraph(width, paint.Trouble, warning)...)
	}
	advice := "No one term is to blame."
	for _, l := range v.Looser {
		if l.Records > 0 {
			advice = ""
			lines = append(lines, paint.NewLine(width).Add(paint.Plain, " "+figure.Plural(l.Records, "record")+" without ").
				Add(paint.Key, l.Term.String()).String())
		}
	}
	return append(lines, paint.Say(width, paint.Plain, advice),
		paint.Say(width, paint.Faint, "f edits the filter, u undoes the last change, U clears it."))
}

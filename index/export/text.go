package export

import (
	"io"
	"strings"

	"braid/index"
	"braid/model"
	"braid/model/termtext"
)

const (
	stampWidth = len("2006-01-02T15:04:05.000000Z")
	// widestComponent keeps one long name from pushing every message to the right.
	widestComponent = 28
	indent          = "    "

	plain = "\x1b[0m"
	faint = "\x1b[2m"
)

var (
	severityColors = [model.NumSeverities]string{model.Debug: faint, model.Warning: "\x1b[33m", model.Error: "\x1b[31m", model.Fatal: "\x1b[1;31m"}
	nodeColors     = []string{"\x1b[36m", "\x1b[35m", "\x1b[32m", "\x1b[34m", "\x1b[96m", "\x1b[95m", "\x1b[92m", "\x1b[94m"}
)

// textLayout is the columns of the text format, fitted to the selection.
type textLayout struct {
	nodes                     map[string]nodeLabel // by the name that a worker reads
	nodeWidth, componentWidth int
}

type nodeLabel struct{ name, color string }

func (j *job) measureText() textLayout {
	layout := textLayout{nodes: map[string]nodeLabel{}}
	for i, node := range j.ix.Nodes() {
		layout.nodes[j.redacted(node)] = nodeLabel{termtext.Clean(j.nodeName(node)), nodeColors[i%len(nodeColors)]}
	}
	for _, group := range j.rows.Groups(index.ByNode) {
		layout.nodeWidth = max(layout.nodeWidth, termtext.Width(layout.nodes[j.redacted(group.Name)].name))
	}
	for _, group := range j.rows.Groups(index.BySubsystem) {
		layout.componentWidth = max(layout.componentWidth, min(termtext.Width(termtext.Clean(group.Name)), widestComponent))
	}
	return layout
}

func openText(j *job, out io.Writer) (sink, error) {
	for _, shift := range j.ix.Shifts() {
		if _, err := io.WriteString(out, "# times are shifted: "+termtext.Clean(j.redacted(shift.String()))+"\n"); err != nil {
			return nil, err
		}
	}
	if len(j.Fields) > 0 {
		return &lineSink{out: out, appendRow: appendChosenText}, nil
	}
	return &lineSink{out: out, appendRow: j.layout().appendRow}, nil
}

// contextSign tells a selected record from its context.
func (w *worker) contextSign(row index.Row) string {
	if w.selected.Contains(row) {
		return "> "
	}
	return "  "
}

func (l textLayout) appendRow(dst []byte, w *worker, row index.Row) ([]byte, error) {
	r, err := w.read(row)
	if err != nil {
		return nil, err
	}
	paint := func(dst []byte, color string) []byte {
		if w.Color {
			return append(dst, color...)
		}
		return dst
	}

	if dst = paint(dst, faint); r.Time.IsZero() {
		dst = appendPadding(append(dst, '-'), stampWidth-1)
	} else {
		dst = appendStamp(dst, r.Time, 6)
	}
	dst = append(paint(dst, plain), ' ')
	if w.rows != w.selected {
		dst = append(dst, w.contextSign(row)...)
	}
	if l.nodeWidth > 0 {
		node := l.nodes[r.Node]
		if node.name == "" {
			node.name = "-"
		}
		dst = paint(append(paint(dst, node.color), node.name...), plain)
		dst = appendPadding(dst, l.nodeWidth-termtext.Width(node.name)+1)
	}
	severity := r.Severity.String()
	dst = paint(append(paint(dst, severityColors[r.Severity]), severity...), plain)
	dst = appendPadding(dst, len("warning ")-len(severity))

	component := termtext.Clean(r.Component)
	dst = append(dst, component...)
	width := termtext.Width(component)
	if subsystem := termtext.Clean(r.Subsystem); subsystem != "" {
		dst = append(append(dst, '/'), subsystem...)
		width += 1 + termtext.Width(subsystem)
	}
	dst = appendPadding(dst, max(l.componentWidth-width, 0)+2)

	// A record about a pod names it; one that the pod wrote does not.
	if r.Pod != "" && w.ix.Header(row).OwnLog {
		dst = termtext.Append(append(paint(dst, faint), '['), r.Pod)
		dst = append(paint(append(dst, ']'), plain), ' ')
	}
	dst = appendIndented(dst, r.Message)
	if note := w.note(row); note != "" {
		dst = appendIndented(append(dst, indent+"note: "...), note)
	}
	return dst, nil
}

// appendIndented indents all lines but the first, so that none can pass for a record of its own.
func appendIndented(dst []byte, text string) []byte {
	for {
		line, rest, more := strings.Cut(text, "\n")
		if dst = append(termtext.AppendLines(dst, line), '\n'); !more {
			return dst
		}
		dst, text = append(dst, indent...), rest
	}
}

func appendPadding(dst []byte, n int) []byte {
	for range n {
		dst = append(dst, ' ')
	}
	return dst
}

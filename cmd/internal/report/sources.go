package report

import (
	"slices"

	"braid/index"
	"braid/model"
	"braid/model/figure"
	"braid/model/termtext"
)

// Sources says what became of every file.
func Sources(ix *index.Index) Result {
	s := &sources{Sources: []source{}}
	for _, file := range ix.Sources() {
		s.Sources = append(s.Sources, source(file))
	}
	return s
}

type sources struct {
	envelope
	Sources []source `json:"sources"`
}

type source struct {
	Path    string             `json:"source"`
	Status  model.SourceStatus `json:"status"`
	Reason  string             `json:"reason"`
	Bytes   int64              `json:"bytes"`
	Records int                `json:"records"`
	Format  string             `json:"format"`
}

// print gives a screen each reason once, as a heading, with the damaged files last, where they are seen.
// Elsewhere each file has one whole line, for grep.
func (s *sources) print(p *page) {
	columns := []column{{title: "STATUS"}, {title: "RECORDS", right: true}, {title: "SIZE", right: true}, {title: "FORMAT", optional: true}, {title: "SOURCE", shorten: termtext.TruncateLeft}}
	var totals []string
	var rows [][]string
	for _, status := range []model.SourceStatus{model.SourceSkipped, model.SourceDuplicate, model.SourceRead, model.SourceDamaged} {
		var reasons []string
		byReason, files := map[string][][]string{}, 0
		for _, file := range s.Sources {
			if file.Status != status {
				continue
			}
			if files++; byReason[file.Reason] == nil {
				reasons = append(reasons, file.Reason)
			}
			if p.width == 0 && file.Reason != "" {
				file.Path += "  (" + file.Reason + ")"
			}
			row := []string{string(status), figure.Count(file.Records), figure.Bytes(file.Bytes), file.Format, file.Path}
			byReason[file.Reason] = append(byReason[file.Reason], row)
		}
		for _, reason := range reasons {
			if rows = append(rows, byReason[reason]...); p.width > 0 {
				p.paragraph(bold, "", figure.Join(figure.Plural(len(rows), "file")+" "+string(status), reason))
				p.table(columns, rows)
				p.line(normal, "")
				rows = nil
			}
		}
		if files > 0 {
			totals = slices.Insert(totals, 0, figure.Count(files)+" "+string(status))
		}
	}
	p.table(columns, rows)
	p.paragraph(normal, "", figure.Plural(len(s.Sources), "file")+": "+figure.Join(totals...))
}

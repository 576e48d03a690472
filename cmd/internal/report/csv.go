package report

import (
	"strings"

	"braid/model/termtext"
)

// csvRow prints cells of text, which no spreadsheet can take for a formula, and then braid's own figures as they are.
func (p *page) csvRow(texts, figures []string) {
	var row []byte
	for _, text := range texts {
		row = append(termtext.AppendCSVCell(row, p.redactor.Text(text)), ',')
	}
	p.Write(append(append(row, strings.Join(figures, ",")...), '\n'))
}

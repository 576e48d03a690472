package payload

import (
	"bytes"

	"braid/index/internal/scan"
	"braid/model"
)

var dotNet = Format{Name: ".net console", Grouping: WithTraces, starts: "tdiwfc", read: readDotNet, decode: (*Decoder).decodeDotNet}

// readDotNet reads "fail: Category[7]" of Microsoft.Extensions.Logging. The message follows, indented on the next lines.
func readDotNet(h *Header, text []byte) bool {
	const categoryAt = len("info: ")
	if scan.At(text, categoryAt-2) != ':' || scan.At(text, categoryAt-1) != ' ' {
		return false
	}
	open := scan.SkipClass(text, categoryAt, &isLoggerByte)
	closing := scan.SkipDigits(text, open+1)
	severity := dotNetLevels[string(text[:categoryAt-2])]
	if severity == model.Unknown || scan.At(text, open) != '[' || closing == open+1 || scan.At(text, closing) != ']' {
		return false
	}
	h.Severity, h.Subsystem, h.Body = severity, text[categoryAt:open], scan.TrimIndent(text[closing+1:])
	return true
}

var dotNetLevels = map[string]model.Severity{
	"trce": model.Debug, "dbug": model.Debug, "info": model.Info, "warn": model.Warning, "fail": model.Error, "crit": model.Fatal,
}

// decodeDotNet puts the message on the record's first line.
func (d *Decoder) decodeDotNet(body []byte, r *model.Record) {
	r.Message = scan.View(bytes.TrimSpace(body))
	r.Text = r.Message
}

package format

import "braid/model"

// readKernel reads dmesg's "[   12.345678] ", with the "<4>" before it that dmesg --raw adds.
func readKernel(l *line, text []byte) bool {
	severity := model.Unknown
	if text[0] == '<' && byteAt(text, 2) == '>' {
		severity, text = syslogLevel(text[1]), text[3:]
	}
	stamp, end := readUptime(text)
	if end == 0 {
		return false
	}
	l.form, l.severity, l.inner, l.body = textForm, severity, stamp, text[skipSpaces(text, end):]
	if len(l.body) == 0 {
		l.body = text
	}
	return true
}

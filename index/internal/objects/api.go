package objects

import "iter"

// ScanEvents yields, in order and without overlap, the events of a YAML or JSON list or of a single event.
// Its strings share no memory with data. The error is for text that is cut off or malformed, and comes last.
func ScanEvents(data []byte) iter.Seq2[Event, error] { panic("api") }

// DecodeEvent reads the text of one event, as ScanEvents delimited it.
func DecodeEvent(raw []byte) (Event, bool) { panic("api") }

package model

// IsError reports whether f holds the error that its record is about.
func (f Field) IsError() bool { return f.Key == "err" || f.Key == "error" || f.Key == "Error" }

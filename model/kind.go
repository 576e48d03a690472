package model

// Kind says what a record is, whatever its component is called.
type Kind uint8

// The kinds of record.
const (
	KindLog   Kind = iota // a program's own line
	KindEvent             // a Kubernetes event
	KindAudit             // an API server's audit event
	KindState             // what an object says happened to it
)

var kindNames = []string{"log", "event", "audit", "state"}

// String is the kind's name, as is: takes it.
func (k Kind) String() string { return kindNames[k] }

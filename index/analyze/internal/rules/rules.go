// Package rules reads rule files, which docs/rules.md describes key by key. It knows nothing of any bundle.
package rules

import (
	"slices"
	"time"

	"braid/index/internal/format/envelope"
	"braid/index/internal/match"
)

// Set is the rules of every file that was read.
type Set struct {
	Values                map[string]*Value
	Signals               []*Signal
	Findings              []*Finding
	Noise                 []*Noise
	Steps                 []*Step
	ControlPlane, Hearsay []*match.Query
	Formats               []envelope.Custom
}

// Entry is what every kind of rule has.
type Entry struct {
	ID     string
	Match  *match.Query
	Values map[string]*Value // its own, and after linking the shared ones too

	position position
}

func (e *Entry) base() *Entry { return e }

// Signal is a record that explains what follows it, as a kill request explains an exit.
type Signal struct {
	Entry
	Same  []string // values that the later record must share with it
	Lasts time.Duration
	Says  string
}

// Noise is records that look alarming and are not.
type Noise struct {
	Entry
	Reason string
	During Refs[*Signal]
}

// Step is a line of a pod's story.
type Step struct {
	Entry
	Kind             string
	Text             *Phrase
	During           Refs[*Signal]
	Per              []string
	Trouble, Repeats bool
}

// Finding is one kind of trouble.
type Finding struct {
	Entry
	Detect        string
	Except        []*match.Query
	Running, Ends *match.Query

	Per, Group        []string
	Count, Most       int
	Gap, Lasts, Quiet time.Duration

	Lasting, Guess, Fallback, Firsthand bool

	Unless, Demote     Refs[*Signal]
	Follows, CoveredBy Refs[*Finding]

	Impact       Impact
	ByPod        bool // the impact is ControlPlane or Workload, by whose trouble it is
	Title, Aside *Phrase
	Briefly      *Phrase // the title of intervals that fall short of Count or Lasts; without one they are dropped
	Advice, Says string
	AdviceIf     []Advice
	Reads        *match.Query // the logs that the advice sends the reader to,
	ReadsName    string       // and what to call them

	Explains   Refs[*Finding] // linking adds this rule to their Follows
	OwnNode    bool           // it explains only trouble on its own node
	About      string         // the kind of the object that its first Per value names
	Witnesses  int
	Unexpected bool
}

// Advice is what to do next where some of a finding's evidence meets a query.
type Advice struct {
	Match *match.Query
	Text  string
}

// IsPer reports whether the rule tells its intervals apart by the named value.
func (f *Finding) IsPer(value string) bool { return slices.Contains(f.Per, value) }

// What a rule can detect from the absence of records.
const (
	DetectSilence   = "silence"
	DetectLateStart = "late-start"
)

// Impact is how much of a cluster a finding puts at risk. A greater value is worse.
type Impact uint8

// The impacts, in order.
const (
	Context Impact = iota
	Workload
	ControlPlane
	Cluster
)

var impactNames = [...]string{"context", "workload", "control-plane", "cluster"}

func (i Impact) String() string { return impactNames[i] }

// The signals that the code relies on. A team can replace them, but not switch them off.
const (
	SignalPodStopping      = "pod-stopping"
	SignalKillRequested    = "kill-requested"
	SignalContainerExited  = "container-exited"
	SignalContainerCreated = "container-created"
	SignalSandboxCreated   = "sandbox-created"
	SignalStartReported    = "start-reported"
	SignalContainerStarted = "container-started"
)

// Signal returns the signal with that id, or nil.
func (r *Set) Signal(id string) *Signal {
	s, _ := byID(r.Signals, id)
	return s
}

type rule interface {
	comparable
	base() *Entry
}

func byID[R rule](list []R, id string) (found R, ok bool) {
	if i := slices.IndexFunc(list, func(r R) bool { return r.base().ID == id }); i >= 0 {
		return list[i], true
	}
	return found, false
}

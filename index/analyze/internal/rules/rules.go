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
	Providers             []*Provider
	ControlPlane, Hearsay []*match.Query
	Formats               []envelope.Custom
	Operators             map[string][]string // the cluster operators that each cannot be well without
	LastWords             []*match.Query      // what a program says as it fails, the most telling first
	ErrorWords            ErrorWords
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
	// Tentative is for a start: what still fails as the logs end may be why it never finished.
	Tentative bool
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

	Lasting, Guess, Fallback, Firsthand, Disabled bool

	Unless, Demote     Refs[*Signal]
	Follows, CoveredBy Refs[*Finding]

	Impact       Impact
	ByPod        bool // the impact is ControlPlane or Workload, by whose trouble it is
	Title, Aside *Phrase
	Briefly      *Phrase // the title of intervals that fall short of Count or Lasts; without one they are dropped
	Once         *Phrase // the title of such intervals where they are told all the same
	Advice, Says string
	AdviceIf     []Advice
	Reads        *match.Query // the logs that the advice sends the reader to,
	ReadsName    string       // and what to call them

	Explains   Refs[*Finding] // linking adds this rule to their Follows
	Scope      Scope
	About      string // the kind of the object that its first Per value names
	Trace      string // how to look for a deeper cause
	Remember   time.Duration
	Witnesses  int
	Unexpected bool
}

// Scope is how far a trouble reaches as the cause of others.
type Scope uint8

// The scopes.
const (
	ScopeCluster Scope = iota
	ScopeNode
	ScopeObject
)

var scopeNames = []string{"cluster", "node", "object"}

// Provider is pods on which others depend, so that any trouble of theirs explains some findings.
type Provider struct {
	Entry
	Explains Refs[*Finding]
	For      *match.Query // what a record of those findings must be, if anything
	Scope    Scope
}

// The ways to look for a deeper cause.
const (
	TraceCrash      = "crash"
	TraceProbe      = "probe"
	TraceScheduling = "scheduling"
	TraceNode       = "node"
	TraceUnit       = "unit"
	TracePassage    = "passage"
)

// Advice is what to do next where some of a finding's evidence meets a query.
type Advice struct {
	Match *match.Query
	Text  string
}

// IsMomentary reports whether the rule is for things that happen, such as an exit, and not for a trouble that has an end.
func (f *Finding) IsMomentary() bool {
	return f.Ends == nil && f.Quiet == 0 && !f.Lasting && f.Detect == ""
}

// LeavesTrace reports whether the trouble is over in a moment, though an object goes on showing it, as a pod does that it failed.
func (f *Finding) LeavesTrace() bool { return f.IsMomentary() && f.Remember > 0 }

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

// FindingPhase is the rule for an install or an upgrade, under which what was expected then is folded.
const FindingPhase = "version-change"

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

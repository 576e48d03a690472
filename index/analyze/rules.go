// Package analyze says what happened in an index: findings, patterns, pod stories and comparisons.
//
// What it knows of Kubernetes is data, in the rules folder. One pass over the records finds the
// hits of every rule (scan.go). A rule's hits become streaks, one for each thing that was in
// trouble (streak.go); streaks with one cause become a finding (findings.go), which gets a query
// that selects just its evidence (evidence.go).
//
// Every string in a result may come from a log, so make it safe before it reaches a terminal.
package analyze

import (
	"cmp"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"
)

//go:embed rules/*.yaml
var builtIn embed.FS

// maxRuleFile stops a log or a device that was given to --rules by mistake.
const maxRuleFile = 1 << 20

// Rules say what is a finding, what is noise and what is a step in a pod's life.
// They are safe for concurrent use, and remember what they matched in an index, so load them once.
type Rules struct {
	values                map[string]*value
	signals               []*signal
	findings              []*findingRule
	noise                 []*noiseRule
	steps                 []*stepRule
	controlPlane, hearsay []*condition

	noiseByIndex    memo[*noiseHits]
	hitsByIndex     memo[hitsByCondition]
	restartsByIndex memo[map[int]int]
}

// entry is what every kind of rule has.
type entry struct {
	id     string
	place  place
	match  *condition
	values map[string]*value // its own, and after linking the shared ones too
}

func (e *entry) base() *entry { return e }

// signal is a record that explains what follows it, as a kill request explains an exit.
type signal struct {
	entry
	same  []string // values that the later record must share with it
	lasts time.Duration
	says  string
}

type noiseRule struct {
	entry
	reason string
	during refs[*signal]
}

type stepRule struct {
	entry
	kind             string
	text             *phrase
	during           refs[*signal]
	per              []string
	trouble, repeats bool
}

// findingRule is described key by key in docs/rules.md.
type findingRule struct {
	entry
	detect        string
	except        []*condition
	running, ends *condition

	per, group        []string
	count, most       int
	gap, lasts, quiet time.Duration

	lasting, guess, fallback, firsthand bool

	unless, demote     refs[*signal]
	follows, coveredBy refs[*findingRule]

	impact       Impact
	byPod        bool // the impact is ControlPlane or Workload, by whose trouble it is
	title, aside *phrase
	briefly      *phrase // the title of streaks that fall short of count or lasts; without one they are dropped
	advice, says string
}

// The signals that the code relies on. A team can replace them, but not switch them off.
const (
	signalPodStopping      = "pod-stopping"
	signalKillRequested    = "kill-requested"
	signalContainerExited  = "container-exited"
	signalContainerCreated = "container-created"
	signalSandboxCreated   = "sandbox-created"
	signalStartReported    = "start-reported"
	signalContainerStarted = "container-started"
)

// LoadRules reads the built-in rules and then a team's files. An error names the file and the line.
func LoadRules(files ...string) (*Rules, error) {
	r, err := readBuiltIn()
	if err != nil {
		return nil, err
	}
	for _, name := range files {
		if err := r.readFile(func(name string) (fs.File, error) { return os.Open(name) }, name); err != nil {
			return nil, err
		}
	}
	if err := r.link(); err != nil {
		return nil, err
	}
	return r, nil
}

func readBuiltIn() (*Rules, error) {
	r := &Rules{}
	names, err := fs.Glob(builtIn, "rules/*.yaml")
	for _, name := range names {
		err = cmp.Or(err, r.readFile(builtIn.Open, name))
	}
	return r, err
}

func (r *Rules) readFile(open func(string) (fs.File, error), name string) error {
	file, err := open(name)
	if err != nil {
		return fmt.Errorf("rules: %w", err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxRuleFile+1))
	if err != nil {
		return fmt.Errorf("rules: %w", err)
	}
	if len(text) > maxRuleFile {
		return fmt.Errorf("%s: a rules file can be at most %d MiB", name, maxRuleFile>>20)
	}
	return r.parse(name, text)
}

type rule interface {
	comparable
	base() *entry
}

func byID[R rule](list []R, id string) (found R, ok bool) {
	if i := slices.IndexFunc(list, func(r R) bool { return r.base().id == id }); i >= 0 {
		return list[i], true
	}
	return found, false
}

func (r *Rules) signal(id string) *signal {
	s, _ := byID(r.signals, id)
	return s
}

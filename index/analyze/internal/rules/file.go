package rules

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"time"

	"go.yaml.in/yaml/v3"

	"braid/index/internal/match"
	"braid/model"
)

const (
	rulesVersion = 1
	defaultGap   = 5 * time.Minute
	DefaultMost  = 20
)

// parse adds one file's rules. A rule replaces an earlier file's rule of the same kind and id.
func (r *Set) parse(file string, text []byte) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for documents := 0; ; documents++ {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case err == io.EOF && documents == 0:
			return position{file, 1}.errorf("there are no rules here: start with \"version: %d\"", rulesVersion)
		case err == io.EOF:
			return nil
		case err != nil:
			return syntaxError(file, err)
		}
		root := node{position: position{file: file}}.child(document.Content[0])
		if root.Tag == "!!null" && documents > 0 {
			continue
		}
		if err := r.parseDocument(root); err != nil {
			return err
		}
	}
}

var yamlError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

func syntaxError(file string, err error) error {
	parts := yamlError.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	return position{file, max(line, 1)}.errorf("not valid YAML: %s", parts[2])
}

func (r *Set) parseDocument(root node) error {
	// The version goes first, so that a newer file is not blamed for its new keys.
	err := root.eachPair(func(key, value node) error {
		if key.Value == "version" && value.Value != strconv.Itoa(rulesVersion) {
			return value.errorf("this braid reads rules of version %d, not %q", rulesVersion, value.Value)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return root.read(map[string]setter{
		"version":       func(node) error { return nil },
		"values":        readValues(&r.Values),
		"control_plane": many(&r.ControlPlane, compileQuery),
		"hearsay":       many(&r.Hearsay, compileQuery),
		"signals":       readRules(&r.Signals, readSignal),
		"findings":      readRules(&r.Findings, readFinding),
		"noise":         readRules(&r.Noise, readNoise),
		"steps":         readRules(&r.Steps, readStep),
		"formats":       each(r.readFormat),
		"providers":     readRules(&r.Providers, readProvider),
		"last_words":    many(&r.LastWords, compileQuery),
		"error_words":   r.ErrorWords.read,
		"operators":     r.readOperators,
		"disable":       each(r.disable),
	}, "version")
}

// disable leaves a rule in place, since others may name it, but lets it find nothing. Its records stay its own, or they would come back as unknown errors.
func (r *Set) disable(n node) error {
	if f, ok := byID(r.Findings, n.Value); ok {
		f.Disabled = true
	} else if noise, ok := byID(r.Noise, n.Value); ok {
		r.Noise = slices.DeleteFunc(r.Noise, func(other *Noise) bool { return other == noise })
	} else {
		return n.errorf("there is no finding or noise with the id %q", n.Value)
	}
	return nil
}

func readRules[R rule](into *[]R, read func(node) (R, error)) setter {
	return each(func(n node) error {
		added, err := read(n)
		if err != nil {
			return err
		}
		old, ok := byID(*into, added.base().ID)
		switch {
		case !ok:
			*into = append(*into, added)
		case old.base().position.file == n.file && old.base().position != n.position:
			return n.errorf("the id %q is taken by the rule on line %d", added.base().ID, old.base().position.line)
		default:
			(*into)[slices.Index(*into, old)] = added
		}
		return nil
	})
}

// read reads the keys that all rules share, and the rule's own.
func (e *Entry) read(n node, own map[string]setter, required ...string) error {
	e.position = n.position
	setters := map[string]setter{"id": one(&e.ID, parseText), "match": alternatives(&e.Match)}
	maps.Copy(setters, own)
	return n.read(setters, append(required, "id")...)
}

// alternatives reads a query, or a list of queries of which any may match.
func alternatives(into **match.Query) setter {
	return func(n node) error {
		var queries []model.Query
		if err := many(&queries, parseQuery)(n); err != nil {
			return err
		}
		if len(queries) == 0 {
			return n.errorf("a query is missing")
		}
		var err error
		*into, err = match.Compile(model.Or(queries...))
		return err
	}
}

func readValues(into *map[string]*Value) setter {
	return func(n node) error {
		if *into == nil {
			*into = map[string]*Value{}
		}
		return n.eachPair(func(name, sources node) error {
			v := &Value{Name: name.Value}
			(*into)[v.Name] = v
			return many(&v.Sources, parseSource)(sources)
		})
	}
}

func readSignal(n node) (*Signal, error) {
	s := &Signal{Lasts: defaultGap}
	return s, s.read(n, map[string]setter{
		"values": readValues(&s.Values), "same": many(&s.Same, parseText),
		"lasts": one(&s.Lasts, parseDuration), "says": one(&s.Says, parseText), "tentative": one(&s.Tentative, parseSwitch),
	}, "match")
}

func readNoise(n node) (*Noise, error) {
	r := &Noise{}
	return r, r.read(n, map[string]setter{
		"reason": one(&r.Reason, parseText), "during": references(&r.During),
	}, "match", "reason")
}

func readStep(n node) (*Step, error) {
	s := &Step{}
	err := s.read(n, map[string]setter{
		"values": readValues(&s.Values), "kind": one(&s.Kind, parseText), "text": one(&s.Text, parsePhrase),
		"during": references(&s.During), "per": many(&s.Per, parseText),
		"trouble": one(&s.Trouble, parseSwitch), "repeats": one(&s.Repeats, parseSwitch),
	}, "match", "text")
	if s.Kind == "" {
		s.Kind = s.ID
	}
	return s, err
}

func readFinding(n node) (*Finding, error) {
	f := &Finding{Count: 1, Most: DefaultMost, Gap: defaultGap, ByPod: true}
	err := f.read(n, map[string]setter{
		"values": readValues(&f.Values), "except": many(&f.Except, compileQuery), "ends": alternatives(&f.Ends),
		"detect": one(&f.Detect, parseDetector), "running": one(&f.Running, compileQuery),
		"per": many(&f.Per, parseText), "group": many(&f.Group, parseText),
		"count": one(&f.Count, parseCount), "most": one(&f.Most, parseCount),
		"gap": one(&f.Gap, parseDuration), "lasts": one(&f.Lasts, parseDuration), "quiet": one(&f.Quiet, parseDuration),
		"lasting": one(&f.Lasting, parseSwitch), "guess": one(&f.Guess, parseSwitch), "fallback": one(&f.Fallback, parseSwitch),
		"firsthand": one(&f.Firsthand, parseSwitch), "unless": references(&f.Unless), "demote": references(&f.Demote),
		"follows": references(&f.Follows), "covered_by": references(&f.CoveredBy),
		"impact": scalar(parseImpact, func(i Impact) { f.Impact, f.ByPod = i, false }),
		"title":  one(&f.Title, parsePhrase), "aside": one(&f.Aside, parsePhrase), "briefly": one(&f.Briefly, parsePhrase),
		"advice": one(&f.Advice, parseText), "says": one(&f.Says, parseText),
		"advice_if": each(f.readAdvice), "reads": one(&f.Reads, compileQuery), "reads_name": one(&f.ReadsName, parseText),
		"explains": references(&f.Explains), "scope": one(&f.Scope, parseScope), "about": one(&f.About, parseText),
		"once": one(&f.Once, parsePhrase), "trace": one(&f.Trace, parseTrace), "remember": one(&f.Remember, parseDuration),
		"witnesses": one(&f.Witnesses, parseCount), "unexpected": one(&f.Unexpected, parseSwitch),
	}, "title")
	if err == nil && (f.Match == nil) == (f.Detect == "") {
		err = n.errorf(`a finding needs either "match" or "detect"`)
	}
	return f, err
}

func (f *Finding) readAdvice(n node) error {
	var a Advice
	err := n.read(map[string]setter{"match": alternatives(&a.Match), "advice": one(&a.Text, parseText)}, "match", "advice")
	f.AdviceIf = append(f.AdviceIf, a)
	return err
}

func (r *Set) readOperators(n node) error {
	if r.Operators == nil {
		r.Operators = map[string][]string{}
	}
	return n.eachPair(func(name, list node) error {
		var needs []string
		err := many(&needs, parseText)(list)
		r.Operators[name.Value] = needs
		return err
	})
}

func readProvider(n node) (*Provider, error) {
	p := &Provider{}
	return p, p.read(n, map[string]setter{"explains": references(&p.Explains), "for": alternatives(&p.For), "scope": one(&p.Scope, parseScope)}, "match", "explains")
}

func parseScope(text string, _ position) (Scope, error) {
	if i := slices.Index(scopeNames, text); i >= 0 {
		return Scope(i), nil
	}
	return 0, fmt.Errorf("%q is not a scope: use cluster, node or object", text)
}

func parseTrace(text string, _ position) (string, error) {
	if !slices.Contains([]string{TraceCrash, TraceProbe, TraceScheduling, TraceNode, TraceUnit, TracePassage}, text) {
		return "", fmt.Errorf("%q cannot be traced: use crash, probe, scheduling, node, unit or passage", text)
	}
	return text, nil
}

func parseImpact(text string, _ position) (Impact, error) {
	if i := slices.Index(impactNames[:], text); i >= 0 {
		return Impact(i), nil
	}
	return 0, fmt.Errorf("%q is not an impact: use cluster, control-plane, workload or context", text)
}

func parseDetector(text string, _ position) (string, error) {
	if text != DetectSilence && text != DetectLateStart {
		return "", fmt.Errorf("%q cannot be detected: use %s or %s", text, DetectSilence, DetectLateStart)
	}
	return text, nil
}

func compileQuery(text string, at position) (*match.Query, error) {
	q, err := parseQuery(text, at)
	if err != nil {
		return nil, err
	}
	return match.Compile(q)
}

func parseQuery(text string, _ position) (model.Query, error) {
	q, err := model.ParseQuery(text)
	if err == nil && asksForResults(q) {
		err = errors.New("a rule cannot use is:noise or finding:, which the rules define")
	}
	return q, err
}

func asksForResults(q model.Query) bool {
	return q.Key == model.KeyFinding || q.Key == model.KeyIs && slices.Contains(q.Values, "noise") || slices.ContainsFunc(q.Args, asksForResults)
}

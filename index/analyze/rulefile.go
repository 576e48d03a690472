package analyze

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

	"braid/model"
)

const (
	rulesVersion = 1
	defaultGap   = 5 * time.Minute
	defaultMost  = 20
)

// parse adds one file's rules. A rule replaces an earlier file's rule of the same kind and id.
func (r *Rules) parse(file string, text []byte) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for documents := 0; ; documents++ {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case err == io.EOF && documents == 0:
			return place{file, 1}.errorf("there are no rules here: start with \"version: %d\"", rulesVersion)
		case err == io.EOF:
			return nil
		case err != nil:
			return syntaxError(file, err)
		}
		root := node{place: place{file: file}}.child(document.Content[0])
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
	return place{file, max(line, 1)}.errorf("not valid YAML: %s", parts[2])
}

func (r *Rules) parseDocument(root node) error {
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
		"values":        readValues(&r.values),
		"control_plane": many(&r.controlPlane, parseCondition),
		"hearsay":       many(&r.hearsay, parseCondition),
		"signals":       readRules(&r.signals, readSignal),
		"findings":      readRules(&r.findings, readFinding),
		"noise":         readRules(&r.noise, readNoise),
		"steps":         readRules(&r.steps, readStep),
		"disable":       each(r.disable),
	}, "version")
}

// disable leaves a rule in place, since others may name it, but lets it match nothing.
func (r *Rules) disable(n node) error {
	if f, ok := byID(r.findings, n.Value); ok {
		f.match, f.detect = nil, ""
	} else if noise, ok := byID(r.noise, n.Value); ok {
		r.noise = slices.DeleteFunc(r.noise, func(other *noiseRule) bool { return other == noise })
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
		old, ok := byID(*into, added.base().id)
		switch {
		case !ok:
			*into = append(*into, added)
		case old.base().place.file == n.file && old.base().place != n.place:
			return n.errorf("the id %q is taken by the rule on line %d", added.base().id, old.base().place.line)
		default:
			(*into)[slices.Index(*into, old)] = added
		}
		return nil
	})
}

// read reads the keys that all rules share, and the rule's own.
func (e *entry) read(n node, own map[string]setter, required ...string) error {
	e.place = n.place
	setters := map[string]setter{"id": one(&e.id, parseText), "match": alternatives(&e.match)}
	maps.Copy(setters, own)
	return n.read(setters, append(required, "id")...)
}

// alternatives reads a query, or a list of queries of which any may match.
func alternatives(into **condition) setter {
	return func(n node) error {
		var queries []model.Query
		if err := many(&queries, parseQuery)(n); err != nil {
			return err
		}
		if len(queries) == 0 {
			return n.errorf("a query is missing")
		}
		*into = compile(model.Or(queries...))
		return nil
	}
}

func readValues(into *map[string]*value) setter {
	return func(n node) error {
		if *into == nil {
			*into = map[string]*value{}
		}
		return n.eachPair(func(name, sources node) error {
			v := &value{name: name.Value}
			(*into)[v.name] = v
			return many(&v.sources, parseSource)(sources)
		})
	}
}

func readSignal(n node) (*signal, error) {
	s := &signal{lasts: defaultGap}
	return s, s.read(n, map[string]setter{
		"values": readValues(&s.values), "same": many(&s.same, parseText),
		"lasts": one(&s.lasts, parseDuration), "says": one(&s.says, parseText),
	}, "match")
}

func readNoise(n node) (*noiseRule, error) {
	r := &noiseRule{}
	return r, r.read(n, map[string]setter{
		"reason": one(&r.reason, parseText), "during": references(&r.during),
	}, "match", "reason")
}

func readStep(n node) (*stepRule, error) {
	s := &stepRule{}
	err := s.read(n, map[string]setter{
		"values": readValues(&s.values), "kind": one(&s.kind, parseText), "text": one(&s.text, parsePhrase),
		"during": references(&s.during), "per": many(&s.per, parseText),
		"trouble": one(&s.trouble, parseSwitch), "repeats": one(&s.repeats, parseSwitch),
	}, "match", "text")
	if s.kind == "" {
		s.kind = s.id
	}
	return s, err
}

func readFinding(n node) (*findingRule, error) {
	f := &findingRule{count: 1, most: defaultMost, gap: defaultGap, byPod: true}
	err := f.read(n, map[string]setter{
		"values": readValues(&f.values), "except": many(&f.except, parseCondition), "ends": alternatives(&f.ends),
		"detect": one(&f.detect, parseDetector), "running": one(&f.running, parseCondition),
		"per": many(&f.per, parseText), "group": many(&f.group, parseText),
		"count": one(&f.count, parseCount), "most": one(&f.most, parseCount),
		"gap": one(&f.gap, parseDuration), "lasts": one(&f.lasts, parseDuration), "quiet": one(&f.quiet, parseDuration),
		"lasting": one(&f.lasting, parseSwitch), "guess": one(&f.guess, parseSwitch), "fallback": one(&f.fallback, parseSwitch),
		"firsthand": one(&f.firsthand, parseSwitch), "unless": references(&f.unless), "demote": references(&f.demote),
		"follows": references(&f.follows), "covered_by": references(&f.coveredBy),
		"impact": scalar(parseImpact, func(i Impact) { f.impact, f.byPod = i, false }),
		"title":  one(&f.title, parsePhrase), "aside": one(&f.aside, parsePhrase), "briefly": one(&f.briefly, parsePhrase),
		"advice": one(&f.advice, parseText), "says": one(&f.says, parseText),
	}, "title")
	if err == nil && (f.match == nil) == (f.detect == "") {
		err = n.errorf(`a finding needs either "match" or "detect"`)
	}
	return f, err
}

func parseImpact(text string, _ place) (Impact, error) {
	if i := slices.Index(impactNames[:], text); i >= 0 {
		return Impact(i), nil
	}
	return 0, fmt.Errorf("%q is not an impact: use cluster, control-plane, workload or context", text)
}

func parseDetector(text string, _ place) (string, error) {
	if text != detectSilence && text != detectLateStart {
		return "", fmt.Errorf("%q cannot be detected: use %s or %s", text, detectSilence, detectLateStart)
	}
	return text, nil
}

func parseCondition(text string, at place) (*condition, error) {
	q, err := parseQuery(text, at)
	return compile(q), err
}

func parseQuery(text string, _ place) (model.Query, error) {
	q, err := model.ParseQuery(text)
	if err == nil && asksForNoise(q) {
		err = errors.New("a rule cannot use is:noise, which the rules define")
	}
	return q, err
}

func asksForNoise(q model.Query) bool {
	return q.Key == model.KeyIs || slices.ContainsFunc(q.Args, asksForNoise)
}

package findings

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"braid/index/analyze"
	"braid/model/figure"
)

// item is a line of the list: a cause, or under it one of its symptoms or episodes.
type item struct {
	*analyze.Finding
	parent   *item
	depth    int
	episode  int // from 1, where the line is one of the finding's episodes
	symptoms int // all that fold under it, at any depth
	number   int // of its cause among the causes, from 1
}

// tree lists each cause, followed by its symptoms and then its episodes.
func tree(findings []analyze.Finding) (items []*item) {
	byCause := map[string][]*analyze.Finding{}
	for i := range findings {
		byCause[findings[i].CausedBy] = append(byCause[findings[i].CausedBy], &findings[i])
	}
	causes := byCause[""]
	delete(byCause, "")
	var add func(it *item)
	add = func(it *item) {
		items = append(items, it)
		for _, f := range byCause[it.ID] {
			symptom := &item{Finding: f, parent: it, depth: it.depth + 1, number: it.number}
			add(symptom)
			it.symptoms += 1 + symptom.symptoms
		}
		for i := range it.episodes() {
			items = append(items, &item{Finding: it.Finding, parent: it, depth: it.depth + 1, episode: i + 1, number: it.number})
		}
	}
	for i, f := range causes {
		add(&item{Finding: f, number: i + 1})
	}
	return items
}

// episodes counts those that get a line. A single one would only repeat its finding.
func (it *item) episodes() int {
	if it.episode > 0 || len(it.Episodes) < 2 {
		return 0
	}
	return len(it.Episodes)
}

func (it *item) opens() bool { return it.symptoms+it.episodes() > 0 }

// contents says what an item opens to.
func (it *item) contents() string {
	var parts []string
	if it.symptoms > 0 {
		parts = append(parts, figure.Plural(it.symptoms, "symptom"))
	}
	if it.episodes() > 0 {
		parts = append(parts, figure.Plural(it.episodes(), "episode"))
	}
	return strings.Join(parts, ", ")
}

func (it *item) root() *item {
	for it.parent != nil {
		it = it.parent
	}
	return it
}

func (it *item) span() (first, last time.Time) {
	if it.episode > 0 {
		return it.Episodes[it.episode-1].First, it.Episodes[it.episode-1].Last
	}
	return it.First, it.Last
}

// name is what typing finds an item by.
func (it *item) name() string {
	first, _ := it.span()
	if it.episode > 0 {
		return fmt.Sprintf("%s/%d %s", it.ID, it.episode, first.Format(time.TimeOnly))
	}
	return strings.Join(slices.Concat([]string{it.Title, it.Cause, it.Rule, it.ID, first.Format(time.TimeOnly)}, it.Nodes, it.Pods), " ")
}

package reported

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"braid/index/internal/objects"
)

// member is what etcdctl's member list, endpoint status, endpoint health and alarm list say of one member.
type member struct {
	ID           string   `json:"id,omitempty"`
	Endpoints    []string `json:"endpoints,omitempty"`
	Version      string   `json:"version,omitempty"`
	Healthy      *bool    `json:"healthy,omitempty"`
	CheckInDoubt bool     `json:"checkInDoubt,omitempty"` // all failed the check, yet all gave their status and had a leader
	Error        string   `json:"error,omitempty"`
	Leader       bool     `json:"leader"`
	Learner      bool     `json:"learner,omitempty"`
	Leaderless   bool     `json:"leaderless,omitempty"`
	Silent       bool     `json:"silent,omitempty"` // it gave no status, though others did
	Term         int      `json:"term,omitempty"`
	Behind       int      `json:"behind,omitempty"` // entries that the furthest member has, and it has not applied
	DBSize       int      `json:"dbSize,omitempty"`
	DBSizeInUse  int      `json:"dbSizeInUse,omitempty"`
	DBSizeQuota  int      `json:"dbSizeQuota,omitempty"`
	Alarms       []string `json:"alarms,omitempty"`

	name    string
	applied int
}

type members struct{ all []*member }

// find gives the member with an ID or an endpoint, and adds it if there is none.
func (ms *members) find(id, endpoint string) *member {
	i := slices.IndexFunc(ms.all, func(m *member) bool { return id != "" && m.ID == id || slices.Contains(m.Endpoints, endpoint) })
	if i < 0 {
		i, ms.all = len(ms.all), append(ms.all, &member{})
	}
	m := ms.all[i]
	if m.ID = cmp.Or(m.ID, id); endpoint != "" && !slices.Contains(m.Endpoints, endpoint) {
		m.Endpoints = append(m.Endpoints, endpoint)
	}
	return m
}

// ReadEtcd adds the members that etcdctl's reports, in JSON, describe between them.
func ReadEtcd(found *objects.Found, reports [][]byte) {
	var ms members
	var tops []objects.Value
	for _, text := range reports {
		tops = append(tops, objects.Parse(bytes.TrimSpace(text)))
	}
	// Each step ties names, IDs or endpoints together for the next.
	for _, step := range []func(objects.Value){ms.readList, ms.readStatus, ms.readHealth, ms.readAlarms} {
		for _, top := range tops {
			step(top)
		}
	}
	furthest, reporting := 0, 0
	for _, m := range ms.all {
		if furthest = max(furthest, m.applied); m.Term > 0 {
			reporting++
		}
	}
	checkInDoubt := !slices.ContainsFunc(ms.all, func(m *member) bool { return m.Healthy == nil || *m.Healthy || m.Term == 0 || m.Leaderless })
	for _, m := range ms.all {
		m.CheckInDoubt = checkInDoubt
		if m.applied > 0 {
			m.Behind = furthest - m.applied
		}
		// With one status, etcdctl may have been pointed at one endpoint only.
		m.Silent = m.Term == 0 && reporting > 1 && m.Healthy == nil && !m.Learner
		add(found, "EtcdMember", metadata{Name: cmp.Or(m.name, strings.Join(m.Endpoints, ","), m.ID)}, m)
	}
}

func (ms *members) readList(top objects.Value) {
	for listed := range top.Get("members").Items {
		m := ms.find(listed.Str("ID"), "")
		m.name, m.Endpoints, m.Learner = listed.Str("name"), listed.Strings("clientURLs"), listed.Bool("isLearner")
	}
}

func (ms *members) readStatus(top objects.Value) {
	for item := range top.Items {
		status := item.Get("Status")
		if !status.Has("header", "member_id") {
			continue
		}
		m, leader := ms.find(status.Str("header", "member_id"), item.Str("Endpoint")), status.Str("leader")
		m.Version, m.Term, m.applied = status.Str("version"), status.Int("raftTerm"), status.Int("raftAppliedIndex")
		m.DBSize, m.DBSizeInUse, m.DBSizeQuota = status.Int("dbSize"), status.Int("dbSizeInUse"), status.Int("dbSizeQuota")
		m.Leader, m.Leaderless = leader == m.ID, m.Term > 0 && (leader == "" || leader == "0")
	}
}

func (ms *members) readHealth(top objects.Value) {
	for item := range top.Items {
		if item.Has("health") && item.Str("endpoint") != "" {
			m := ms.find("", item.Str("endpoint"))
			m.Healthy, m.Error = new(item.Bool("health")), item.Str("error")
		}
	}
}

func (ms *members) readAlarms(top objects.Value) {
	names := map[string]string{"1": "NOSPACE", "2": "CORRUPT"}
	for alarm := range top.Get("alarms").Items {
		m, name := ms.find(alarm.Str("memberID"), ""), cmp.Or(names[alarm.Str("alarm")], alarm.Str("alarm"))
		if name != "" && !slices.Contains(m.Alarms, name) {
			m.Alarms = append(m.Alarms, name)
		}
	}
}

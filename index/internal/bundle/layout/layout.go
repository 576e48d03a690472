// Package layout knows where each collector puts its files, and so what a path says of a file.
//
// A layout is a list of rules in a file of its own. People rename and re-nest bundles, so a rule is matched
// against the tail of a path, and no bundle is ever identified as a whole.
package layout

import (
	"slices"
	"strings"
	"sync"
)

// layouts are tried in order, and the first rule that matches wins. Rules that read all below a folder come last.
var layouts = [][]rule{
	desktop, insights, mustGather, installer, prow, kind, nodeFiles, troubleshoot, sosreport, rancher, harvester, talos,
	eks, periscope, microK8s, cilium, anyBundle,
}

// Role is what a file is good for.
type Role uint8

// The roles. Those from Timestamp on are metadata files, which say something of every file in a folder.
const (
	Unknown           Role = iota // no layout knows it, so its name and its content decide
	Output                        // some command's output: a log only if it looks like one
	Skip                          // not a log, or not the cluster's
	Log                           // a log, whatever it looks like
	PrefixedLog                   // each line starts with a node's name
	Pods                          // pods, in a list that may not state its kind
	Events                        // events, likewise
	Nodes                         // nodes, likewise
	Inspection                    // a runtime's description of a container
	Timestamp                     // when the bundle was collected, in Go's default format
	Date                          // when it was collected, as date(1) prints it on the node, so with its zone
	UTCDate                       // the same moment in UTC, which tells what an ambiguous zone such as CST means
	Zone                          // the node's time zone, by name or as a TZif file
	Hostname                      // the node's name
	InNodeFolder                  // its folder is named after a node
	BesideNodeFolders             // each folder beside it is named after a node
)

// PathInfo is what a path says of a file. Any field can be zero.
type PathInfo struct {
	Role   Role
	Reason string // why it is skipped

	Node                           string // a name or an address
	Namespace, Pod, UID, Container string
	ContainerID                    string
	NamespaceAndPod                string // joined by a hyphen, which either may hold
	PodAndContainer                string // likewise
	PodOrContainer                 string // the collector's releases differ in which they name
	NamesNode                      bool   // it is one node's journal, whose host is the node of all in the layout's top folder
	FromAnyNode                    bool   // fetched through the API, so not from the node whose folder it is in
	Component                      string

	Height int // how many levels above the file the layout's own top folder is; a metadata file describes that folder
}

// rule describes the paths that end in a pattern; see compile for the syntax.
type rule struct {
	pattern string
	info    PathInfo
}

func is(pattern string, role Role) rule { return rule{pattern, PathInfo{Role: role}} }

func logOf(component, pattern string) rule {
	return rule{pattern, PathInfo{Role: Log, Component: component}}
}

// fetched is a pod's log that the collector asked the API for.
func fetched(pattern string) rule { return rule{pattern, PathInfo{Role: Log, FromAnyNode: true}} }

func skip(pattern, reason string) rule { return rule{pattern, PathInfo{Role: Skip, Reason: reason}} }

var matchers = sync.OnceValue(func() []matcher {
	var narrow, broad []matcher
	for _, r := range slices.Concat(layouts...) {
		if m := compile(r); m.subtree && m.info.Role != Skip {
			broad = append(broad, m)
		} else {
			narrow = append(narrow, m)
		}
	}
	return append(narrow, broad...)
})

// Match says what the layouts know of a file. inner is its path within the PATH that the user gave, and outer is the folder of that on disk.
func Match(outer, inner string) PathInfo {
	var buffer [24]string
	segments := slices.AppendSeq(buffer[:0], strings.SplitSeq(outer, "/"))
	root := len(segments)
	segments = slices.AppendSeq(segments, strings.SplitSeq(inner, "/"))
	name := &segments[len(segments)-1]
	*name = withoutCompression(*name)

	var info PathInfo
	for i, all := 0, matchers(); i < len(all); i++ {
		if all[i].match(segments, root, &info) {
			break
		}
	}
	return info
}

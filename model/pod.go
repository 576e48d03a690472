package model

// Pod is one life of a pod: a name that is used again is another Pod.
type Pod struct {
	Namespace, Name string
	UID             string   // a static pod's is its config hash; empty when only the name is known
	Aliases         []string // the UIDs of a static pod's mirrors
	Node            string
	Restarts        int // summed over its containers, as the pod's object states; 0 without an object
}

// FullName is "namespace/name", or as much of it as is known.
func (p Pod) FullName() string {
	if p.Namespace == "" {
		return p.Name
	}
	return p.Namespace + "/" + p.Name
}

// Query selects the pod's records.
func (p Pod) Query() Query {
	if p.UID == "" {
		return Term(KeyPod, p.FullName())
	}
	return Term(KeyUID, p.UID)
}

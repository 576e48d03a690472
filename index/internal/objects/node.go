package objects

// Node is what a node's object says.
type Node struct {
	Name      string
	Addresses []string // some collectors name a node's folder by one of these
}

func (h *header) node() Node {
	node := Node{Name: h.Name}
	for item := range h.status.Get("addresses").Items {
		node.Addresses = append(node.Addresses, item.Str("address"))
	}
	return node
}

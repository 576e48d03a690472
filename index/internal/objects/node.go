package objects

// Node is what a node's object says.
type Node struct {
	Name      string
	Addresses []string // some collectors name a node's folder by one of these
}

// ScanNodes gives the nodes of YAML or JSON text. With an error it still gives those that are whole.
func ScanNodes(data []byte) ([]Node, error) { return collect(data, decodeNode) }

func decodeNode(v value) (node Node, wanted bool) {
	var kind string
	for key, field := range v.fields {
		switch string(key) {
		case "kind":
			kind = field.scalar()
		case "metadata":
			node.Name = field.lookup("name")
		case "status":
			node.Addresses = decodeAddresses(field)
		}
	}
	return node, isKind(kind, "Node") && node.Name != ""
}

func decodeAddresses(status value) (addresses []string) {
	for key, field := range status.fields {
		if string(key) == "addresses" {
			for item := range field.items {
				addresses = append(addresses, item.lookup("address"))
			}
		}
	}
	return addresses
}

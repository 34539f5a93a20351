package document

type kind uint8

const (
	table kind = iota
	list
	str
	whole
	fraction
	truth
)

// A place is an offset into the source or, below 0, the complement of an index
// into the changes.
type place int32

// A node is small, since a scene may hold millions of numbers.
type node struct {
	kind kind
	// headed marks a table that has had its [header], or a list of [[tables]].
	headed bool
	at     place
	bits   uint64
	*body
}

type body struct {
	text  string
	items []node
	keys  []string // of a table's items
	index map[string]int
}

func newNode(k kind, at place) node { return node{kind: k, at: at, body: &body{}} }

func (n *node) find(key string) *node {
	if i, ok := n.index[key]; ok {
		return &n.items[i]
	}
	return nil
}

func (n *node) add(key string, value node) *node {
	if n.index == nil {
		n.index = map[string]int{}
	}
	n.index[key] = len(n.keys)
	n.keys = append(n.keys, key)
	return n.push(value)
}

func (n *node) push(value node) *node {
	n.items = append(n.items, value)
	return &n.items[len(n.items)-1]
}

// remove takes out one of a node's items, if it has that.
func (n *node) remove(item *node) {
	old := *n.body
	*n.body = body{}
	for i := range old.items {
		switch {
		case &old.items[i] == item:
		case n.kind == table:
			n.add(old.keys[i], old.items[i])
		default:
			n.push(old.items[i])
		}
	}
}

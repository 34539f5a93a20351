package cost

import "fmt"

// consult asks a provider about each waypoint and edge that is still allowed.
func (b *Baked) consult(provider Provider) error {
	entry := make([]float64, len(b.Usable))
	for index, p := range b.model.parts {
		if err := b.askWaypoints(provider, index, entry); err != nil {
			return p.blame(err)
		}
		if err := b.askEdges(provider, index, entry); err != nil {
			return p.blame(err)
		}
	}
	return nil
}

// askWaypoints bars a graph's forbidden waypoints and fills in entry, by node.
func (b *Baked) askWaypoints(provider Provider, graph int, entry []float64) error {
	p := &b.model.parts[graph]
	for node := p.Lo; node < p.Hi; node++ {
		if !b.Usable[node] {
			continue
		}
		entry[node], b.Usable[node] = provider.Waypoint(graph, p.id(node))
		if !b.Usable[node] {
			b.isolate(node)
		} else if !amount(entry[node]) {
			return badAnswer(fmt.Sprint("waypoint ", p.id(node)), entry[node])
		}
	}
	return nil
}

func (b *Baked) askEdges(provider Provider, graph int, entry []float64) error {
	m := b.model
	p := &m.parts[graph]
	for arc, end := m.span(Edge, *p); arc < end; arc++ {
		if b.Weights[arc] == barred {
			continue
		}
		head := m.graph.Head[arc]
		switch cost, allowed := provider.Edge(graph, p.id(m.graph.Tail(arc)), p.id(head)); {
		case !allowed:
			b.Weights[arc] = barred
		case !amount(cost):
			return badAnswer(m.describe(*p, arc), cost)
		default:
			b.Weights[arc] = narrow(float64(b.Weights[arc]) + entry[head] + cost)
		}
	}
	return nil
}

func badAnswer(subject string, cost float64) error {
	return fmt.Errorf("the provider gives %s a cost of %v: it must be finite, and 0 or more", subject, cost)
}

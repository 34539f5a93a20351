package census

import "testing"

func TestFlowLeavesOutBothEnds(t *testing.T) {
	if flow, ok := (Times{-50, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 99}).Flow(); !ok || flow != 2 {
		t.Errorf("the flow is %v, %v", flow, ok)
	}
	for _, few := range []Times{nil, {1}, {2, 2}} {
		if _, ok := few.Flow(); ok {
			t.Errorf("%v has a flow", few)
		}
	}
}

func TestWhenCountsThoseStillToCome(t *testing.T) {
	times := Times{1, 2, 3, 4}
	if half, ok := times.When(50, 5); !ok || half != 3 {
		t.Errorf("half of five came by %v, %v", half, ok)
	}
	if _, ok := times.When(90, 5); ok {
		t.Error("four are 90% of five")
	}
}

package main

func Example() {
	main()
	// Output:
	//  5 s: 300 on the way,   0 of them by the wall's end,   0 arrived
	// 10 s: 577 on the way, 251 of them by the wall's end,  23 arrived
	// 15 s: 429 on the way, 368 of them by the wall's end, 171 arrived
	// 20 s: 135 on the way,  45 of them by the wall's end, 465 arrived
	// 25 s:   0 on the way,   0 of them by the wall's end, 600 arrived
}

reprise_test(world reprise::world test_allocations)

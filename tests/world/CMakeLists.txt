reprise_test(world reprise::world)

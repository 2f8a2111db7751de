reprise_test(base reprise::base)

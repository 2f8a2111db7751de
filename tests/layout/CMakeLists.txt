reprise_test(layout reprise::base)

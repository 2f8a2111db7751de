reprise_test(formats reprise::trace)

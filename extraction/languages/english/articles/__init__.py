"""English articles and headlines, as the news method reads them."""

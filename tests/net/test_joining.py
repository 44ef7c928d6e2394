from honor_net.session import finding, joining


def test_the_names_that_moved_to_finding_are_still_in_joining():
    for name in ("find_table", "refuse_live_name", "SEARCH_SECONDS", "NAME_CHECK_SECONDS"):
        assert getattr(joining, name) is getattr(finding, name)

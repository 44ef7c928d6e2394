import gc

import pytest

from honor_tui.terminal import startup_gc


def test_collection_resumes_without_the_objects_made_so_far():
    with startup_gc.paused():
        assert not gc.isenabled()
        early = []
        startup_gc.resume()
        late = []
        try:
            assert gc.isenabled()
            scanned = set(map(id, gc.get_objects()))
        finally:
            gc.unfreeze()
    assert id(late) in scanned and id(early) not in scanned


def test_collection_resumes_if_the_app_fails_before_its_first_frame():
    with pytest.raises(OSError), startup_gc.paused():
        raise OSError
    assert gc.isenabled()

from dataclasses import fields
from inspect import signature

import pytest

import newsburst
from newsburst.cli.commands.watch import watch
from newsburst.pipeline.options import SharedOptions


@pytest.mark.parametrize("function", [newsburst.detect, watch])
def test_every_shared_option_is_offered(function):
    assert {field.name for field in fields(SharedOptions)} <= set(signature(function).parameters)


@pytest.mark.parametrize("keyword", ["windows", "preset", "since"])
def test_a_monitor_refuses_keywords_that_are_not_its_own(keyword):
    with pytest.raises(TypeError, match=keyword):
        newsburst.Monitor(**{keyword: "1d"})

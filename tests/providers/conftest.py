import pytest

from support.endpoints import quick_retries  # noqa: F401


@pytest.fixture(params=["openai", "anthropic"])
def protocol(request, quick_retries):  # noqa: F811
    return request.param

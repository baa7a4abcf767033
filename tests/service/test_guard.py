import http.client
import socket

import pytest

from sentail.cli import main

BODY = {"texts": ["A private remark"]}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "localhost:9", "Origin": "http://localhost:9"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "127.0.0.1.other.example:8000"}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "localhost:9", "Origin": "http://localhost:10"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"}, 403),
    ],
)
def test_other_sites_and_host_names_are_refused(server, headers, status):
    reply = server.client.post("/v1/score", json=BODY, headers=headers)
    assert reply.status_code == status
    assert "access-control-allow-origin" not in reply.headers


def test_all_but_health_needs_the_token_which_is_never_logged(guarded):
    client = guarded.client
    for given in (
        "",
        "Bearer",
        f"Bearer {guarded.token}x",
        f"Basic {guarded.token}",
        b"Bearer \xe9",
    ):
        reply = client.post("/v1/score", json=BODY, headers={"Authorization": given})
        assert (reply.status_code, reply.headers["www-authenticate"]) == (401, "Bearer")
    assert client.get(f"/openapi.json?token={guarded.token}").status_code == 401
    assert client.get("/openapi.json", headers=guarded.key).json()["security"] == [{"token": []}]
    assert client.post("/v1/score", json=BODY, headers=guarded.key).status_code == 200
    assert client.get("/health").status_code == 200
    log = guarded.log.read_text()
    assert guarded.token not in log
    assert "private" not in log


@pytest.mark.parametrize(("host", "token"), [("0.0.0.0", None), ("::", None), ("127.0.0.1", "")])
def test_it_will_not_start_open_to_others(host, token):
    from sentail import SentailError
    from sentail.service.guard import check_access

    with pytest.raises(SentailError, match="token"):
        check_access(host, token)


def test_a_port_that_is_taken_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 1
    assert "Give another --port" in capsys.readouterr().err


def test_a_large_body_is_refused_before_it_is_sent(server):
    connection = http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=30)
    connection.request("POST", "/v1/score", headers={"Content-Length": "10000001"})
    assert connection.getresponse().status == 413
    connection.close()


def test_a_large_body_of_no_stated_length_is_refused(server):
    reply = server.client.post("/v1/score", content=(b" " * 10**6 for _ in range(11)))
    assert (reply.status_code, "10 MB" in reply.json()["error"]) == (413, True)


def test_a_failure_is_logged_without_its_message(caplog):
    from fastapi.testclient import TestClient

    from sentail.service.guard import Guard

    async def broken(scope, receive, send):
        raise ValueError(BODY["texts"][0])

    client = TestClient(Guard(broken, "127.0.0.1", None), base_url="http://localhost")
    assert client.get("/").status_code == 500
    assert "ValueError" in caplog.text
    assert "private" not in caplog.text

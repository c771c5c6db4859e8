import subprocess
from pathlib import Path

import pytest

STATE = Path("/sys/class/infiniband/mlx5_0/ports/1/state")


@pytest.fixture
def pulled_cable():
    subprocess.run(["fauxbric", "ctl", "link down node1/mlx5_0/1"], check=True)
    yield
    subprocess.run(["fauxbric", "ctl", "link up node1/mlx5_0/1"], check=True)


def test_a_pulled_cable_shows(pulled_cable):
    assert STATE.read_text() == "1: DOWN\n"


def test_the_port_is_active():
    assert STATE.read_text() == "4: ACTIVE\n"

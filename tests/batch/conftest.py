import uuid

import pytest

from benchmarks.two_nodes import free_port


@pytest.fixture(scope="session")
def storage():
    """An S3 server on loopback, and the environment that leads to it and to nothing else."""
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", port := free_port(), verbose=False)
    environment = dict.fromkeys(("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"), "test")
    environment |= {"AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}", "AWS_EC2_METADATA_DISABLED": "true"}
    environment |= {"AWS_DEFAULT_REGION": "us-east-1", "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
    with pytest.MonkeyPatch.context() as patch:
        for name, value in environment.items():
            patch.setenv(name, value)
        server.start()
        yield environment
        server.stop()


@pytest.fixture
def bucket(storage):
    import boto3

    return boto3.resource("s3").create_bucket(Bucket=uuid.uuid4().hex)

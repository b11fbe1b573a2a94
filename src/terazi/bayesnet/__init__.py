"""Bayesian networks over discrete variables: writing, reading, learning and querying them."""

from terazi.bayesnet.files import read
from terazi.bayesnet.joint import JointTable
from terazi.bayesnet.learning import learn
from terazi.bayesnet.network import Network
from terazi.bayesnet.nodes import Node
from terazi.bayesnet.sampling import Estimate

__all__ = ["Estimate", "JointTable", "Network", "Node", "learn", "read"]

from . import data as data, sem as sem
from .clock import time_limit as time_limit
from .errors import InputError as InputError, LimitReached as LimitReached, Note as Note
from .formats.objects import as_graph as as_graph, from_matrix as from_matrix, to_networkx as to_networkx
from .formats.reading import read_graph as read_graph, read_model as read_model
from .formats.writing import write as write
from .graphs.graph import Graph as Graph
from .graphs.pattern import Pattern as Pattern
from .logic.adjustment import adjusts as adjusts
from .logic.atoms import (
    adjacent as adjacent,
    ancestor as ancestor,
    has_edge as has_edge,
    independent as independent,
    inseparable as inseparable,
    max_edges as max_edges,
    max_parents as max_parents,
    tiers as tiers,
)
from .logic.formulas import Formula as Formula
from .logic.regression import (
    consistent as consistent,
    instrumented as instrumented,
    zero_coefficient as zero_coefficient,
)
from .models import Models as Models
from .parallel.checkpoint import Checkpoint as Checkpoint
from .parallel.jobs import sharing as sharing
from .proofs.argument import Argument as Argument, argue as argue
from .proofs.certificate import Certificate as Certificate, read_certificate as read_certificate
from .proofs.verifying import verify as verify
from .questions import (
    cpdag as cpdag,
    equivalent as equivalent,
    implied as implied,
    in_class as in_class,
    largest_chain_graph as largest_chain_graph,
    minimal_complexes as minimal_complexes,
    minimal_separator as minimal_separator,
    minimal_separators as minimal_separators,
    minimum_separator as minimum_separator,
    pag as pag,
    to_mag as to_mag,
)
from .reasons import (
    census as census,
    certify as certify,
    certify_equivalence as certify_equivalence,
    classify as classify,
    repairs as repairs,
)
from .search.answers import Answer as Answer, Conflict as Conflict, Impossible as Impossible
from .search.optimum.standing import Best as Best
from .search.summary import Summary as Summary
from .views.pictures import Picture as Picture, draw as draw
from .views.reporting.page import Report as Report, report as report

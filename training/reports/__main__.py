"""Rebuild the networks that find and pair reports, in about a minute: python -m training.reports"""

from newsburst.detection.reports import news, pairs
from training.reports.news import fit_news
from training.reports.pairs import fit_pairs

fit_news().save(news.NETWORK)
fit_pairs().save(pairs.NETWORK)

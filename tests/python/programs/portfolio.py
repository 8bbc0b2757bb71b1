"""A portfolio of least variance from prices with gaps, and its risk."""

import numpy as np

days, assets = 500, 6
t = np.arange(days)
noise = np.modf(np.abs(np.sin(np.outer(t + 1, np.arange(1, assets + 2))) * 437.585))[0] - 0.5
returns = 0.0004 + 0.02 * noise[:, :1] * np.linspace(0.5, 1.5, assets) + 0.03 * noise[:, 1:]
prices = 100 * np.cumprod(1 + returns, axis=0)
prices[5::37, 2] = np.nan
print("gaps", np.isnan(prices).sum(), "means", np.nanmean(prices, axis=0).round(2))

last_seen = np.maximum.accumulate(np.where(np.isnan(prices), 0, t[:, None]), axis=0)
prices = prices[last_seen, np.arange(assets)]
daily = np.diff(np.log(prices), axis=0)

covariance = np.cov(daily, rowvar=False) * 252
weights = np.linalg.solve(covariance, np.ones(assets))
weights /= weights.sum()
print("weights", np.round(weights, 4), "ranked", np.argsort(-weights).tolist())
print(f"volatility {np.sqrt(weights.dot(covariance).dot(weights)):.5f}")

gains = daily @ weights
at_risk = np.percentile(gains, 5)
wealth = np.exp(np.concatenate(([0.0], gains.cumsum())))
drawdown = 1 - wealth / np.maximum.accumulate(wealth)
print(f"value at risk {at_risk:.5f}, shortfall {gains[gains <= at_risk].mean():.5f}")
print(f"deepest drawdown {drawdown.max():.3%} on day {drawdown.argmax()}")

trend = np.convolve(wealth, np.ones(20) / 20, mode="valid")
crossings = np.flatnonzero(np.diff(np.sign(wealth[19:] - trend)))
print(len(crossings), "crossings of the moving mean; median gap", np.median(np.diff(crossings)))
print("eigenvalues", np.linalg.eigvalsh(np.corrcoef(daily.T))[::-1].round(3))
